"""Taps on a board. `board` is its seat's id."""

import re
from collections.abc import Callable

from msgspec import Struct

from pixies.play import answering
from pixies.play.conflicts import changes_by_others, check_answer, check_setting, replaced_meanwhile
from pixies.play.facts import Answer, Dismissed, Expansion, Seated, Setting, Statements
from pixies.play.game import Seat
from pixies.play.result import Result
from pixies.play.typed import typed_score
from pixies.service.actions import Actions, Key, Reply, RoundNumber, Seen, new_id, now
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import deleted, games, seats
from scoring.board import Board
from scoring.spaces import EMPTY
from scoring.text import Text

actions = Actions()


class Glance(Struct, frozen=True):
    """What a player saw on one board, and found right: its warnings, its ticks, bare places, and marked cards."""

    board: str
    seen: Seen
    codes: list[Key] = []
    validated: dict[str, bool] = {}
    no_giants: list[Key] = []
    cards: dict[str, str] = {}


def new_single(keeper: Scorekeeper, seat_id: str, tableau: str, said: Statements) -> None:
    seats.save(keeper.db, Seat(seat_id, now(), Result(tableau)))
    keeper.record([(seat_id, Seated(tableau)), *said])


def as_seen(keeper: Scorekeeper, board: str, seen: int) -> Seat:
    """Gives the seat that now holds the cards that the player saw, since an answer is about those cards."""
    seat, journal = seats.get(keeper.db, board), keeper.journal
    news = changes_by_others(journal.of(board), keeper.author, seen)
    if news and (meant := journal.tableau_at(board, seen)) != seat.result.tableau:
        moved_to = [other for other in seats.concerned(keeper.db, [meant]) if other.result.contents]
        if not (moved_to or keeper.overrule):
            raise replaced_meanwhile(seat, news, keeper.author)
        return next(iter(moved_to), seat)
    return seat


def record_answer(keeper: Scorekeeper, board: str, seen: int, answer_to: Callable[[Result], Answer]) -> Reply | None:
    seat = as_seen(keeper, board, seen)
    has_taught = keeper.record([(seat.result.tableau, _checked(keeper, seat, answer_to(seat.result), seen))], seen)
    return Reply(say=Text("My deck has learnt this Giant.")) if has_taught else None


def _checked(keeper: Scorekeeper, seat: Seat, answer: Answer, seen: int) -> Answer:
    if not keeper.overrule:
        check_answer(keeper.journal, seat, answer, keeper.author, seen)
    return answer


@actions.add
def set_card(
    keeper: Scorekeeper, board: str, seen: Seen, space: str, content: str, is_new: bool = False
) -> Reply | None:
    """A board that is entered by hand `is_new`, and is not stored, until it gets its first card."""
    if is_new and re.fullmatch("[0-9a-f]{12}", board) and not keeper.journal.of(board):
        if content == EMPTY:
            return None
        new_single(keeper, board, new_id(), [])
    return record_answer(keeper, board, seen, lambda result: answering.answer(result, space, content))


@actions.add
def tick(keeper: Scorekeeper, board: str, seen: Seen, space: str, checked: bool) -> None:
    record_answer(keeper, board, seen, lambda result: answering.tick(result, space, checked))


@actions.add
def dismiss_notice(keeper: Scorekeeper, board: str, seen: Seen, code: Key) -> None:
    record_answer(keeper, board, seen, lambda _result: Dismissed(code))


@actions.add
def vouch_for(
    keeper: Scorekeeper,
    board: str,
    seen: Seen,
    codes: list[Key],
    check: Key | None = None,
    validated: dict[str, bool] | None = None,
    no_giants: list[Key] | None = None,
) -> None:
    """Records a look as one step. It confirms the ticks, and dismisses the warnings and the round's `check`."""
    said = _vouching(keeper, Glance(board, seen, codes, validated or {}, no_giants or []))
    if check and (game := games.find(keeper.db, seats.get(keeper.db, board).game_id)):
        said.append((game.id, game.dismissing(check)))
    keeper.record(said, seen)


@actions.add
def confirm_round(keeper: Scorekeeper, game: str, glances: list[Glance], seating: Key | None = None) -> Reply | None:
    """Confirms all that a round's screen had marked, as one step. `seating` is the key of its proposed seats."""
    said = [statement for glance in glances for statement in _vouching(keeper, glance)]
    said += [(games.get(keeper.db, game).id, Dismissed(seating))] if seating else []
    keeper.record(said, max((glance.seen for glance in glances), default=0))
    return Reply({"game": game}) if games.get(keeper.db, game).is_final else None


def _vouching(keeper: Scorekeeper, glance: Glance) -> Statements:
    seat = as_seen(keeper, glance.board, glance.seen)
    answers: list[Answer] = [answering.agreement(space, content) for space, content in glance.cards.items()]
    if glance.validated or glance.no_giants:
        answers.append(answering.confirmation(seat.result, glance.validated, glance.no_giants))
    checked = (_checked(keeper, seat, answer, glance.seen) for answer in answers)
    return [(seat.result.tableau, fact) for fact in (*map(Dismissed, glance.codes), *checked)]


def set_board(keeper: Scorekeeper, seat: Seat, board: Board) -> None:
    keeper.record(
        [(seat.result.tableau, answer) for answer in answering.whole_board(seat.result, board)], seat.revision
    )


@actions.add
def set_round(keeper: Scorekeeper, board: str, seen: Seen, number: RoundNumber) -> None:
    _set(keeper, board, seen, Setting("round_number", number))


@actions.add
def set_board_expansion(keeper: Scorekeeper, board: str, seen: Seen, expansion: Expansion, on: bool) -> None:
    _set(keeper, board, seen, Setting(expansion, on))


def _set(keeper: Scorekeeper, board: str, seen: int, setting: Setting) -> None:
    seat = seats.get(keeper.db, board)
    if not keeper.overrule:
        check_setting(keeper.journal, seat, setting, keeper.author, seen)
    if not seat.game_id:
        keeper.record([(board, setting)], seen)


@actions.add
def type_total(
    keeper: Scorekeeper, board: str, seen: Seen, total: str = "", subtotals: dict[str, str] | None = None
) -> Reply:
    seat, typed, tableau = seats.get(keeper.db, board), typed_score(total, subtotals or {}), new_id()
    if seat.result.contents or typed != seat.result.typed:
        keeper.start_afresh(seat, seen, tableau, [(tableau, typed)])
    return Reply({"game": seat.game_id})


@actions.add
def clear_board(keeper: Scorekeeper, board: str, seen: Seen) -> Reply:
    clear_boards(keeper, {board: seen})
    return Reply({"board": board})


@actions.add
def clear_boards(keeper: Scorekeeper, seen: dict[str, Seen]) -> None:
    """`seen` has each seat's revision."""
    cleared = [seats.get(keeper.db, board) for board in seen]
    for seat in cleared:
        keeper.check_unchanged(seat, seen[seat.id])
    keeper.record([(seat.id, Seated(new_id(), seat.result.tableau)) for seat in cleared], max(seen.values(), default=0))


@actions.add
def swap_boards(keeper: Scorekeeper, board: str, seen: Seen, other: str, other_seen: Seen) -> Reply:
    """Moves a board, and what lay in its new place takes its old one. Either may be a single board."""
    first, second = seats.get(keeper.db, board), seats.get(keeper.db, other)
    keeper.check_unchanged(first, seen, tableau_stays=True)
    keeper.check_unchanged(second, other_seen, tableau_stays=True)
    said: Statements = []
    for seat, coming in ((first, second), (second, first))[: len({board, other})]:
        leaves_its_game = seat.result.tableau if seat.game_id != coming.game_id else None
        said.append((seat.id, Seated(coming.result.tableau, instead_of=leaves_its_game)))
        said += [(seat.id, setting) for setting in coming.result.rules.settings if not seat.game_id]
    keeper.record(said, seen)
    displaced = not first.game_id and second.result.total is not None
    return Reply(
        {"game": second.game_id}, Text("The board that was there is now a single board.") if displaced else None
    )


@actions.add
def delete_board(keeper: Scorekeeper, board: str) -> Reply:
    if (seat := seats.find(keeper.db, board)) and not seat.game_id:
        deleted.add(keeper.db, board)
    return Reply({})
