"""`pixies deck`."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from pixies.commands.deck_questions import ask_about
from pixies.commands.score_report import complain
from pixies.measuring.labels import label_path, load_label
from pixies.pictures.rows_label import checked_rows, labelled
from pixies.pictures.shown_cards import ShownCards
from pixies.play.gallery import Gallery
from pixies.play.journal import NOBODY
from pixies.play.steps import Reach, to_undo
from pixies.recognition import read_laid_out_cards
from pixies.service import my_deck
from pixies.service.actions import only_deletes
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.stand_ins import NO_REAL_CARDS, is_a_stand_in
from pixies.service.undo import undo
from pixies.storage import entries, gallery
from pixies.storage.deck_file import is_deck_file, load_deck_file
from pixies.storage.files import home, write_safely
from pixies.storage.folder import data_folder
from pixies.storage.gallery import StoredGallery
from pixies.storage.housekeeping import tidy_up
from pixies.storage.inputs import expanded, head_of
from pixies.words.card_pictures import FLAWS, border_text
from pixies.words.terminal import say, warn
from scoring.cards import CARDS, DECK, GIANTS
from scoring.errors import BoardError, PixiesError
from scoring.names import card_name
from vision.photo_files import photo_bytes


def run(args: Namespace) -> int:
    tidy_up(home())
    if args.forget:
        _do(my_deck.forget_deck)
    elif args.undo:
        with data_folder(home()).database.transaction() as db:
            if not to_undo(entries.journal(db), Reach(deck=True), NOBODY):
                raise PixiesError("There is nothing to undo.")
        _do(undo, deck=True)
    errors, shown = [], set[str]()
    for name, failure in expanded(args.inputs):
        try:
            if failure:
                raise failure
            shown.update(_learn(Path(name)))
        except PixiesError as error:
            errors.append({"input": name, "error": str(error)})
            complain(name, error)
    if sys.stdin and sys.stdin.isatty() and not (args.undo or args.forget):
        ask_about(_stored, partial(_answer, bool(shown)))
    data_folder(home()).write_files_due([gallery.FOLDER])  # an earlier run may have failed to write them
    stored = _stored()
    say(json.dumps(_report(stored) | {"errors": errors})) if args.json else say(*_lines(stored))
    for problem in stored.problems:
        warn(problem)
    if args.export:
        write_safely(args.export, stored.as_file())
    left = [asked.picture for asked in stored.gallery.unnamed] + [p for p in stored.gallery.best.values() if p.flaw]
    return int(bool(errors or stored.unread_files or any(picture.id in shown for picture in left)))


def _stored() -> StoredGallery:
    with data_folder(home()).database.transaction() as db:
        return gallery.load(db, home())


def _answer(is_of_an_input: bool, picture: str, giant: str | None) -> None:
    """The answers about an input are one step with it, for `--undo`."""
    with data_folder(home()).change() as db:
        keeper = Scorekeeper(db, home(), NOBODY)
        last = to_undo(keeper.journal, Reach(deck=True), NOBODY)
        keeper.step = last.step if last and is_of_an_input else None
        my_deck.name_card(keeper, picture, giant) if giant else my_deck.delete_card(keeper, picture)


def _do(action: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
    with data_folder(home()).change(adds=not only_deletes(action.__name__)) as db:
        return action(Scorekeeper(db, home(), NOBODY), *arguments, **named)


def _learn(path: Path) -> Iterable[str]:
    """Gives the ids of its pictures."""
    cards = load_deck_file(path) if is_deck_file(path.name, head_of(path)) else _cards_in(path)
    warn(f"{path}: {_do(my_deck.learn, cards).say}")
    return cards.jpegs


def _cards_in(path: Path) -> ShownCards:
    photo = photo_bytes(path)
    if is_a_stand_in(photo):
        raise PixiesError(NO_REAL_CARDS)
    label, laid = load_label(path), read_laid_out_cards(photo, None)
    if label is None:
        return ShownCards.of(laid)
    try:
        return ShownCards.of(*labelled(laid, checked_rows(label.rows)))
    except BoardError as error:
        raise BoardError(f"{label_path(path).name}: {error}") from None


def _report(stored: StoredGallery) -> dict[str, Any]:
    cards, known = stored.gallery, stored.known_jpegs
    return {
        "known": [card for card in DECK if card in known],
        "missing": [card for card in DECK if card not in known],
        "flawed": {name: picture.flaw for name, picture in cards.best.items() if picture.flaw},
        "unnamed": [{"picture": str(stored.file_of(u.picture.id)), "options": u.options} for u in cards.unnamed],
    }


def _lines(stored: StoredGallery) -> list[str]:
    cards, known = stored.gallery, stored.known_jpegs
    lines = [f"Giants: {len(known.keys() & GIANTS)} of {len(GIANTS)} known"]
    if cards.unnamed or cards.best.keys() & GIANTS:
        lines += [f"  {_state(cards, giant):<10}{giant:<34}{card_name(giant)}" for giant in GIANTS]
    lines.append(f"Numbered cards: {len(known.keys() & CARDS)} of {len(CARDS)} known")
    if known.keys() & CARDS and (missing := [card for card in CARDS if card not in known]):
        lines.append(f"  missing: {', '.join(missing)}")
    if cards.rim is not None:
        lines.append(border_text(cards.rim))
    lines += [f"Not kept, {name}: {FLAWS[picture.flaw]}" for name, picture in cards.best.items() if picture.flaw]
    if cards.unnamed:
        lines.append(
            f"Not named yet: {len(cards.unnamed)}. Run `pixies deck` in a terminal, or open My deck on a page."
        )
        lines += [f"  {stored.file_of(asked.picture.id)}: {' or '.join(asked.options)}" for asked in cards.unnamed]
    return lines


def _state(cards: Gallery, giant: str) -> str:
    return "known" if giant in cards.known else "not kept" if giant in cards.best else "missing"
