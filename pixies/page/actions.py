"""What each tap does. A template names one of these, with its arguments, in `data-action`."""

import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from typing import Any

from pixies.annotate import annotate
from pixies.crops import crops_to_keep, update_lessons
from pixies.inputs import HEAD_BYTES, is_board_file
from pixies.page.visit import HeldPhoto, Visit
from pixies.recognition import recognize
from pixies.sheet import Sheet
from pixies.storage import taught
from pixies.storage.examples import save_example
from pixies.storage.files import StorageError
from pixies.storage.store import StaleError
from scoring.board import Board
from scoring.board_file import parse_board
from scoring.errors import GameError, PixiesError
from scoring.game import MAX_PLAYERS
from scoring.round_score import check_round
from vision.load import encode_jpeg

#: A board's id, and the revision that the player was looking at.
Seen = tuple[str, int]

ACTIONS: dict[str, Callable[..., None]] = {}


def _action(function: Callable[..., None]) -> Callable[..., None]:
    ACTIONS[function.__name__] = function
    return function


def receive_file(visit: Visit, name: str, data: bytes, seen: Seen | None) -> None:
    """A photo or a board file, for the board on screen or for a new one."""
    sheet = visit.store.entry(seen[0]).sheet if seen else Sheet()
    crops: dict[str, bytes] = {}
    photo = None
    try:
        if is_board_file(name, data[:HEAD_BYTES]):
            sheet = sheet.restarted(parse_board(data))
        else:
            reading = recognize(data, models=visit.models)
            photo = HeldPhoto(secrets.token_hex(6), reading, encode_jpeg(annotate(reading)[::2, ::2], 75))
            sheet = sheet.with_reading(reading, photo.id)
            crops = crops_to_keep(reading)
    except PixiesError as error:
        raise PixiesError(f"{name}: {error}") from error
    if seen:
        visit.store.save(*seen, sheet, crops)
    else:
        visit.go(board=visit.store.create_entry(sheet, crops))
    visit.photo = photo or visit.photo


@_action
def go(visit: Visit, **address: str) -> None:
    visit.go(**address)


@_action
def pick(visit: Visit, space: str | None = None, board: str | None = None) -> None:
    if board:
        visit.go(board=board)
    visit.picking = space


@_action
def try_sample(visit: Visit) -> None:
    receive_file(visit, "sample.jpg", files("pixies").joinpath("sample.jpg").read_bytes(), None)


@_action
def enter_by_hand(visit: Visit, seen: Seen | None = None) -> None:
    if seen:
        _change(visit, seen, lambda sheet: sheet.restarted(Board()))
    else:
        visit.go(board=visit.store.create_entry(Sheet(Board())))


@_action
def set_card(visit: Visit, seen: Seen, space: str, content: str) -> None:
    _change(visit, seen, lambda sheet: sheet.with_card(space, content))


@_action
def set_validated(visit: Visit, seen: Seen, space: str, validated: bool) -> None:
    _change(visit, seen, lambda sheet: sheet.with_validated(space, bool(validated)))


@_action
def set_rules(visit: Visit, seen: Seen, **rules: Any) -> None:
    check_round(rules.get("round_number", 1))
    allowed = {name: rules[name] for name in ("round_number", "flower_power", "little_giants") if name in rules}
    _change(visit, seen, lambda sheet: replace(sheet, **allowed))


@_action
def type_total(visit: Visit, seen: Seen, total: str) -> None:
    text = total.strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?[0-9]{1,3}", text):
        raise GameError("A total must be a whole number from -999 to 999.")
    _change(visit, seen, lambda sheet: sheet.restarted(typed_total=int(text)))
    visit.go(game=str(visit.store.entry(seen[0]).game_id))


@_action
def undo(visit: Visit, seen: Seen) -> None:
    before = visit.store.entry(seen[0]).sheet
    visit.store.undo(*seen)
    update_lessons(visit.store, seen[0], before)


@_action
def save_as_example(visit: Visit, seen: Seen) -> None:
    entry = visit.store.entry(seen[0])
    if entry.revision != seen[1]:
        raise StaleError
    if not (visit.photo and visit.photo.id == entry.sheet.photo_id and entry.sheet.board):
        raise StorageError("The whole photo is not kept after a reload; upload it again to save it as an example.")
    folder = save_example(f"{entry.created[:10]}-{visit.photo.id}", visit.photo.reading, entry.sheet.board)
    visit.say(f"Saved as a labelled example in {folder}.")


@_action
def delete_board(visit: Visit, board: str) -> None:
    visit.store.delete_entry(board)
    visit.go()


@_action
def start_game(visit: Visit, **form: str) -> None:
    names = [form.get(f"player{number}", "") for number in range(1, MAX_PLAYERS + 1)]
    visit.go(game=visit.store.create_game(names, "flower_power" in form, "little_giants" in form))


@_action
def set_expansions(visit: Visit, game: str, flower_power: bool, little_giants: bool) -> None:
    visit.store.set_expansions(game, bool(flower_power), bool(little_giants))


@_action
def delete_game(visit: Visit, game: str) -> None:
    visit.store.delete_game(game)
    visit.go()


@_action
def forget_giant(visit: Visit, giant: str) -> None:
    taught.forget(giant)


def _change(visit: Visit, seen: Seen, change: Callable[[Sheet], Sheet]) -> None:
    visit.picking = None
    entry = visit.store.entry(seen[0])
    if entry.revision != seen[1]:
        raise StaleError
    visit.store.save(*seen, change(entry.sheet))
    update_lessons(visit.store, entry.id, entry.sheet)
