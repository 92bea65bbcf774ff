"""Learning a deck: from photos of its cards, from a deck file, and from what a player says of each Giant."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
from msgspec.structs import replace

from pixies.pictures.shown_cards import CardPicture, ShownCards
from pixies.play import deck_changes
from pixies.play.deck import DeckState, Shown
from pixies.play.deck_naming import naming_of
from pixies.service.actions import Actions, Key, Reply
from pixies.service.reading_process import Job, reading_process
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.uploads import Storing, Upload, is_sample, naming_the_file
from pixies.storage import deck as decks
from pixies.storage import entries
from pixies.storage.deck import StoredDeck
from pixies.storage.deck_file import is_deck_file, read_deck_file
from scoring.cards import GIANTS
from scoring.errors import PixiesError
from scoring.text import Plural, Text
from vision.arrays import Pixels
from vision.lessons import Lesson, matching_lessons
from vision.load import load_photo, photo_bytes
from vision.rectify import LESSON_WINDOW

actions = Actions()
#: These take a file.
upload_actions = Actions()
#: More Giants than a tableau can hold.
_PLAINLY_THE_GIANTS = 10
NO_SAMPLE = Text("The sample is no photo of real cards, so it cannot teach a deck.")


@dataclass(frozen=True)
class Learning:
    """`again` are the unnamed pictures of the deck that the new `cards` show once more."""

    cards: ShownCards
    again: frozenset[str] = frozenset()

    @classmethod
    def of(cls, cards: ShownCards, home: Path) -> "Learning":
        deck = decks.load(home)
        unnamed = [(own.card.picture, deck.jpeg(own.card.picture)) for own in deck.naming.unnamed]
        waiting = [Lesson("", _as_lesson(jpeg), id=picture) for picture, jpeg in unnamed if jpeg]
        new = [card for card in cards.cards if waiting and _is_giant(card) and not card.flaw]
        return cls(cards, frozenset(own.id for card in new for own in matching_lessons(_as_lesson(card.jpeg), waiting)))


def _is_giant(card: CardPicture) -> bool:
    return card.name is None or card.name in GIANTS


def _as_lesson(jpeg: bytes) -> Pixels:
    pixels = load_photo(jpeg, min_side=1)
    return cv2.cvtColor(cv2.resize(pixels, LESSON_WINDOW.size_wh, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2RGBA)


@upload_actions.add
def show_cards(upload: Upload, name: str, back: Key | None = None) -> Storing:
    """A photo of cards laid out side by side, or a deck file. `back` is the game to return to."""
    with naming_the_file(name):
        data = upload.body.read()
        cards = read_deck_file(data) if is_deck_file(name, data) else cards_in(upload, data)
    return partial(learn, learning=Learning.of(cards, upload.home), back=back)


def if_giants_laid_out(upload: Upload, back: str | None) -> Storing | None:
    """For a photo that was meant for anything, and shows no tableau."""
    upload.body.seek(0)
    with suppress(PixiesError):
        laid = reading_process(upload.models).read_cards(Job(upload.body.read(), upload.max_memory, upload.home))
        if _PLAINLY_THE_GIANTS <= sum(card.seen.chance_of("giant") > 0.5 for card in laid.cards) <= len(GIANTS):
            return partial(learn, learning=Learning.of(ShownCards.of(laid), upload.home), back=back)
    return None


def cards_in(upload: Upload, photo: bytes) -> ShownCards:
    if is_sample(photo):
        raise PixiesError(NO_SAMPLE)
    return ShownCards.of(
        reading_process(upload.models).read_cards(Job(photo_bytes(photo), upload.max_memory, upload.home))
    )


def learn(keeper: Scorekeeper, learning: Learning, back: str | None = None) -> Reply:
    deck, cards = decks.load_in(keeper.db, keeper.home), learning.cards
    state = deck_changes.with_shown(deck.state, decks.shown_of(cards), cards.rim, learning.again)
    _save(keeper, deck, state, {card.id: card.jpeg for card in cards.cards})
    found = Plural("{n} card was found.", "{n} cards were found.", n=len(cards.cards))
    unread = Plural(
        "{found} {n} more could not be read.", "{found} {n} more could not be read.", found=found, n=cards.unread
    )
    return Reply({"view": "deck", "back": back}, unread if cards.unread else found)


@actions.add
def name_card(keeper: Scorekeeper, picture: Key, giant: Key) -> None:
    answer(keeper, picture, giant)


@actions.add
def delete_card(keeper: Scorekeeper, picture: Key) -> None:
    answer(keeper, picture, None)


def answer(keeper: Scorekeeper, picture: str, giant: str | None, as_one: bool = False) -> None:
    """With no `giant`, the card is left out. `as_one` makes this part of the last step, for Undo."""
    deck = decks.load_in(keeper.db, keeper.home)
    card = _card(deck, picture)
    if giant is None:
        _save(keeper, deck, deck_changes.without(deck.state, card), as_one=as_one)
    elif giant not in GIANTS:
        raise PixiesError(Text("That is no Giant."))
    elif card.said != giant or giant not in deck.naming.holders or deck.naming.holders[giant] != card:
        _save(keeper, deck, deck_changes.with_name(deck.state, card, giant), as_one=as_one)


@actions.add
def confirm_deck(keeper: Scorekeeper) -> None:
    """It stands against what has been said on boards since."""
    deck = decks.load_in(keeper.db, keeper.home)
    _save(keeper, deck, deck.state)


@actions.add
def undo_learning(keeper: Scorekeeper) -> None:
    deck = decks.load_in(keeper.db, keeper.home)
    decks.undo(keeper.db, deck)
    _follow(keeper, deck)


@actions.add
def forget_deck(keeper: Scorekeeper) -> Reply:
    deck = decks.load_in(keeper.db, keeper.home)
    decks.forget(keeper.db, deck)
    _follow(keeper, deck)
    return Reply(say=Text("The deck has been forgotten."))


def _card(deck: StoredDeck, picture: str) -> Shown:
    if card := deck.state.card(picture):
        return card
    raise deck.problem or PixiesError(Text("That card is no longer in the deck."))


def _save(
    keeper: Scorekeeper, deck: StoredDeck, state: DeckState, jpegs: Mapping[str, bytes] = {}, as_one: bool = False
) -> None:
    decks.save(keeper.db, deck, replace(state, revision=entries.next_revision(keeper.db) - 1), jpegs, as_one)
    _follow(keeper, deck)


def _follow(keeper: Scorekeeper, before: StoredDeck) -> None:
    """A board whose Giant the deck had named wrongly asks about it."""
    after = naming_of(decks.load_in(keeper.db, keeper.home).state)
    keeper.lessons_changed(before.naming.lesson_ids ^ after.lesson_ids, entries.next_revision(keeper.db))
