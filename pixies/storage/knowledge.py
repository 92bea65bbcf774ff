"""All that a data folder knows of its players' cards: their deck, and the Giants taught on boards."""

from dataclasses import dataclass, replace
from pathlib import Path

from pixies.play.deck import lesson_id
from pixies.play.lessons import in_use
from pixies.storage import deck as decks
from pixies.storage import taught
from scoring.checks import Notice
from scoring.names import card_name
from scoring.text import Text
from vision.deck import NO_DECK, Deck, Face
from vision.lessons import Lesson


@dataclass(frozen=True)
class Knowledge:
    """There is one of the `problems` for each file that cannot be read."""

    lessons: tuple[Lesson, ...] = ()
    deck: Deck = NO_DECK
    problems: tuple[Notice, ...] = ()


def knowledge_of(home: Path) -> Knowledge:
    """Of a lesson and the deck, the later one counts."""
    stored, (views, faults) = decks.load(home), taught.views(home)
    known, jpegs = stored.naming.known, stored.known_jpegs()
    deck = Deck({name: Face(lesson_id(name, known[name]), jpeg) for name, jpeg in jpegs.items()}, stored.state.rim)
    later = [own for own in views if own.giant not in jpegs or own.card.links.order > stored.state.revision]
    lessons = in_use(later)
    since = [lesson for lesson, own in lessons.items() if own.card.links.order > stored.state.revision]
    problems = [error.args[0] for error in (*faults.values(), stored.problem) if error]
    problems += [
        Text("The deck's picture of this card is damaged; show it again: {card}.", card=card_name(name))
        for name in known
        if name not in jpegs
    ]
    return Knowledge(
        tuple(lessons),
        replace(deck, disputed=deck.disputed_by(since)) if deck.giants else deck,
        tuple(Notice("taught_card_unreadable", problem) for problem in problems),
    )
