"""Taps on a board. `board` is its entry's id, and `seen` the revision that the player was looking at."""

import re

from pixies.page.actions.registry import Actions, Reply
from pixies.page.markup import address
from pixies.play.edits import Edit
from pixies.play.sheet import Sheet
from pixies.play.typed import typed_sheet
from pixies.storage import entries, photos
from pixies.storage.desk import Desk
from scoring.board import Board
from scoring.round_score import check_round
from scoring.text import Text

actions = Actions()


@actions.add
def set_card(desk: Desk, board: str, seen: int, space: str, content: str, is_new: bool = False) -> None:
    """A board entered by hand `is_new` until its first card, and only stored then."""
    if is_new and re.fullmatch("[0-9a-f]{12}", board) and not entries.find(desk.db, board):
        if content == "empty":
            return
        entries.create(desk.db, Sheet(Board()), entry_id=board)
    desk.edit(board, seen, Edit("card", space, content))


@actions.add
def tick(desk: Desk, board: str, seen: int, space: str, checked: bool) -> None:
    desk.edit(board, seen, Edit("tick", space, checked))


@actions.add
def set_validated(desk: Desk, board: str, seen: int, space: str, validated: bool) -> None:
    desk.edit(board, seen, Edit("stack", space, validated))


@actions.add
def confirm_stacks(desk: Desk, board: str, seen: int, validated: dict[str, bool] | None = None) -> None:
    desk.edit(board, seen, Edit("stacks", "", {space: bool(on) for space, on in (validated or {}).items()}))


@actions.add
def set_round(desk: Desk, board: str, seen: int, number: int) -> None:
    check_round(number)
    _set_rule(desk, board, seen, "round_number", number)


@actions.add
def set_board_expansion(desk: Desk, board: str, seen: int, expansion: str, on: bool) -> None:
    _set_rule(desk, board, seen, "flower_power" if expansion == "flower_power" else "little_giants", on)


def _set_rule(desk: Desk, board: str, seen: int, rule: str, value: int | bool) -> None:
    if not entries.get(desk.db, board).game_id:  # it may have been brought into a game meanwhile
        desk.edit(board, seen, Edit("rule", rule, value))


@actions.add
def dismiss_notice(desk: Desk, board: str, seen: int, code: str) -> None:
    desk.edit(board, seen, Edit("dismiss", code[:40]))


@actions.add
def type_total(desk: Desk, board: str, seen: int, total: str = "", subtotals: dict[str, str] | None = None) -> Reply:
    entry = entries.get(desk.db, board)
    desk.start({board: (seen, typed_sheet(entry.sheet, total, subtotals or {}))})
    return Reply(address(game=entry.game_id))


@actions.add
def clear_board(desk: Desk, board: str, seen: int) -> Reply:
    desk.start({board: (seen, entries.get(desk.db, board).sheet.restarted())})
    return Reply(address(board=board))


@actions.add
def swap_boards(desk: Desk, board: str, seen: int, other: str, other_seen: int) -> Reply:
    """Moves a board, and what lay in its new place takes its old one. Either may be a single board."""
    first, second = entries.get(desk.db, board), entries.get(desk.db, other)
    desk.start({board: (seen, second.sheet), other: (other_seen, first.sheet)}, undone_together=True)
    displaced = not first.game_id and second.sheet.score
    return Reply(
        address(game=second.game_id), Text("The board that was there is now a single board.") if displaced else None
    )


@actions.add
def undo(desk: Desk, board: str) -> None:
    desk.undo(board)


@actions.add
def redo(desk: Desk, board: str) -> None:
    desk.redo(board)


@actions.add
def delete_board(desk: Desk, board: str) -> Reply:
    entries.delete_single(desk.db, board)
    photos.delete_unused(desk.db)
    return Reply(address())


@actions.add
def save_example(desk: Desk, board: str) -> Reply:
    desk.folder.examples.save(desk.db, entries.get(desk.db, board))
    return Reply(address(board=board), Text("Saved as a labelled example. It follows later corrections."))


@actions.add
def delete_example(desk: Desk, board: str) -> Reply:
    desk.folder.examples.remove(entries.get(desk.db, board).sheet)
    return Reply(address(board=board), Text("The example was deleted."))


@actions.add
def forget_giant(desk: Desk, giant: str) -> None:
    desk.folder.taught.forget(giant)
