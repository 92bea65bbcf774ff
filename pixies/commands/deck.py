"""`pixies deck`."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pixies.commands.deck_questions import ask_about
from pixies.commands.score_report import complain
from pixies.measuring.labels import label_path, load_label
from pixies.pictures.shown_cards import ShownCards
from pixies.play.deck_label import checked_rows, labelled
from pixies.play.deck_naming import Naming
from pixies.play.journal import NOBODY
from pixies.recognition import look_at_cards, own_knowledge
from pixies.service import deck as service
from pixies.service.actions import only_deletes
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.uploads import is_sample
from pixies.storage import deck as decks
from pixies.storage.deck_file import is_deck_file, load_deck_file
from pixies.storage.files import home, write_safely
from pixies.storage.folder import data_folder
from pixies.storage.housekeeping import tidy_up
from pixies.storage.inputs import expanded, head_of
from pixies.words.deck import FLAWS, border_text
from pixies.words.terminal import say, warn
from scoring.cards import CARDS, DECK, GIANTS
from scoring.errors import BoardError, PixiesError
from scoring.names import card_name
from vision.load import photo_bytes


def run(args: Namespace) -> int:
    tidy_up(home())
    if args.forget:
        _do(service.forget_deck)
    elif args.undo:
        if not decks.load(home()).can_undo:
            raise PixiesError("There is nothing to undo.")
        _do(service.undo_learning)
    errors, shown = [], set[str]()
    for name, failure in expanded(args.inputs):
        try:
            if failure:
                raise failure
            shown.add(_learn(Path(name)))
        except PixiesError as error:
            errors.append({"input": name, "error": str(error)})
            complain(name, error)
    if sys.stdin and sys.stdin.isatty() and not (args.undo or args.forget):
        ask_about(lambda *answer: _do(service.answer, *answer, bool(shown)))
    data_folder(home()).write_files_due([decks.FOLDER])  # an earlier run may have failed to
    deck, problems = decks.load(home()), [notice.message for notice in own_knowledge().problems]
    say(json.dumps(_report(deck) | {"errors": errors}) if args.json else _text(deck))
    for problem in problems:
        warn(problem)
    if args.export:
        write_safely(args.export, deck.as_file())
    left = [own.card for own in deck.naming.unnamed] + [card for card in deck.naming.holders.values() if card.flaw]
    return int(bool(errors or deck.problem or any(card.source in shown for card in left)))


def _do(action: Callable[..., Any], *arguments: Any) -> Any:
    with data_folder(home()).change(adds=not only_deletes(action.__name__)) as db:
        return action(Scorekeeper(db, home(), NOBODY), *arguments)


def _learn(path: Path) -> str:
    """Gives the id of its cards."""
    cards = load_deck_file(path) if is_deck_file(path.name, head_of(path)) else _cards_in(path)
    warn(f"{path}: {_do(service.learn, service.Learning.of(cards, home())).say}")
    return cards.id


def _cards_in(path: Path) -> ShownCards:
    photo = photo_bytes(path)
    if is_sample(photo):
        raise PixiesError(service.NO_SAMPLE)
    label, laid = load_label(path), look_at_cards(photo, None, own_knowledge())
    if label is None:
        return ShownCards.of(laid)
    try:
        return ShownCards.of(*labelled(laid, checked_rows(label.rows)))
    except BoardError as error:
        raise BoardError(f"{label_path(path).name}: {error}") from None


def _report(deck: decks.StoredDeck) -> dict[str, Any]:
    naming, known = deck.naming, deck.known_jpegs()
    return {
        "known": [card for card in DECK if card in known],
        "missing": [card for card in DECK if card not in known],
        "flawed": {name: card.flaw for name, card in naming.holders.items() if card.flaw},
        "unnamed": [{"picture": str(deck.file_of(own.card)), "options": own.options} for own in naming.unnamed],
    }


def _text(deck: decks.StoredDeck) -> str:
    naming, known = deck.naming, deck.known_jpegs()
    lines = [f"Giants: {len(known.keys() & GIANTS)} of {len(GIANTS)} known"]
    if known.keys() & GIANTS or naming.unnamed or naming.holders.keys() & GIANTS:
        lines += [f"  {_state(naming, giant):<10}{giant:<34}{card_name(giant)}" for giant in GIANTS]
    lines.append(f"Numbered cards: {len(known.keys() & CARDS)} of {len(CARDS)} known")
    if known.keys() & CARDS and (missing := [card for card in CARDS if card not in known]):
        lines.append(f"  missing: {', '.join(missing)}")
    if deck.state.rim is not None:
        lines.append(border_text(deck.state.rim))
    lines += [f"Not kept, {name}: {FLAWS[card.flaw]}" for name, card in naming.holders.items() if card.flaw]
    if naming.unnamed:
        lines.append(
            f"Not named yet: {len(naming.unnamed)}. Run `pixies deck` in a terminal, or open My deck on a page."
        )
        lines += [f"  {deck.file_of(own.card)}: {' or '.join(own.options)}" for own in naming.unnamed]
    return "\n".join(lines)


def _state(naming: Naming, giant: str) -> str:
    return "known" if giant in naming.known else "not kept" if giant in naming.holders else "missing"
