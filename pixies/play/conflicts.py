"""Whether a change would overwrite one that its phone has not seen. Two tabs can conflict, as two phones do."""

from typing import Any

from pixies.play.facts import Answer, CardAnswer, Setting, StackAnswer
from pixies.play.game import Seat
from pixies.play.journal import NOBODY, Entry, Journal
from scoring.cards import GIANTS
from scoring.errors import PixiesError
from scoring.names import card_name, space_name
from scoring.text import Plural, Text


class ConflictError(PixiesError):
    """The same request may be sent again, to overrule it. Any further arguments are the words of the two choices."""

    #: An action, with its arguments, that makes the rest of the change if the other phone's is kept.
    rest: tuple[str, dict[str, Any]] | None = None


def unseen(entries: list[Entry], author: str, seen: int) -> list[Entry]:
    return [entry for entry in entries if entry.revision > seen and entry.author not in (author, NOBODY)]


def check_answer(journal: Journal, seat: Seat, answer: Answer, author: str, seen: int) -> None:
    board = seat.result.board
    for theirs in (entry.fact for entry in unseen(journal.standing(seat.result.tableau), author, seen)):
        clashes: dict[str, Text] = {}
        if isinstance(theirs, CardAnswer) and isinstance(answer, CardAnswer) and board[answer.space] != answer.content:
            if theirs.space == answer.space or (theirs.content == answer.content and answer.content in GIANTS):
                clashes = {theirs.space: card_name(board[theirs.space])}
        elif isinstance(theirs, StackAnswer) and isinstance(answer, StackAnswer):
            both = sorted(theirs.validated.keys() & answer.validated.keys() & board.faceup.keys())
            clashes = {
                s: _stack_name(s in board.validated) for s in both if answer.validated[s] != (s in board.validated)
            }
        for space, state in clashes.items():
            change = Text("{space}: {card}", space=space_name(space), card=state)
            raise ConflictError(Text("Another phone changed this meanwhile ({change}).", change=change))


def check_setting(journal: Journal, seat: Seat, setting: Setting, author: str, seen: int) -> None:
    theirs = [entry.fact for entry in unseen(journal.standing(seat.id), author, seen)]
    is_changed = any(isinstance(fact, Setting) and fact.name == setting.name for fact in theirs)
    if is_changed and setting not in seat.result.rules.settings:
        raise ConflictError(
            Text("Another phone changed this meanwhile ({change}).", change=Text("the round or an expansion"))
        )


def _stack_name(validated: bool) -> Text:
    return Text("validated") if validated else Text("not validated")


def replaced(seat: Seat) -> ConflictError:
    if seat.result.total is None:
        return ConflictError(Text("Another phone cleared this board meanwhile."))
    points = Plural("{n} point", "{n} points", n=seat.result.total)
    if seat.player:
        return ConflictError(Text("Another phone gave {player} {points} meanwhile.", player=seat.player, points=points))
    return ConflictError(Text("Another phone changed this board meanwhile, to {points}.", points=points))


def would_go(seat: Seat) -> ConflictError:
    points = Plural("{n} point", "{n} points", n=seat.result.total)
    if not seat.player:
        return ConflictError(Text("That would replace the {points} that a single board has had since.", points=points))
    message = Text(
        "That would replace the {points} that {player} has had since in round {number}.",
        points=points,
        player=seat.player,
        number=seat.round_number,
    )
    return ConflictError(message)
