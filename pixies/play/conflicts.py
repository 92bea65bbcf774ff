"""Checks whether a change would overwrite one that its phone has not seen. Two tabs can conflict, as two phones do."""

from collections.abc import Iterable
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

    #: If the player keeps the other phone's change, this action and its arguments make the rest of their own.
    rest: tuple[str, dict[str, Any]] | None = None


#: The two choices for a conflict in which no other phone has a part.
_OWN_CHOICES = Text("Leave it"), Text("Go ahead")


def _conflict(message: Text, news: Iterable[Entry], author: str) -> ConflictError:
    """The `message` names another phone, so it is replaced if the `news` came from another tab of this one."""
    if all(entry.is_by(author) for entry in news):
        return ConflictError(Text("This has been changed in another tab."), *_OWN_CHOICES)
    return ConflictError(message)


def changes_by_others(entries: list[Entry], author: str, seen: int) -> list[Entry]:
    return [entry for entry in entries if entry.revision > seen and entry.author not in (author, NOBODY)]


def check_answer(journal: Journal, seat: Seat, answer: Answer, author: str, seen: int) -> None:
    board = seat.result.board
    for entry in changes_by_others(journal.standing(seat.result.tableau), author, seen):
        theirs, clashes = entry.fact, dict[str, Text]()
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
            raise _conflict(Text("Another phone changed this meanwhile ({change}).", change=change), [entry], author)


def check_setting(journal: Journal, seat: Seat, setting: Setting, author: str, seen: int) -> None:
    news = changes_by_others(journal.standing(seat.id), author, seen)
    theirs = [entry for entry in news if isinstance(entry.fact, Setting) and entry.fact.name == setting.name]
    if theirs and setting not in seat.result.rules.settings:
        change = Text("the round or an expansion")
        raise _conflict(Text("Another phone changed this meanwhile ({change}).", change=change), theirs, author)


def _stack_name(validated: bool) -> Text:
    return Text("validated") if validated else Text("not validated")


def replaced_meanwhile(seat: Seat, news: Iterable[Entry], author: str) -> ConflictError:
    points = Plural("{n} point", "{n} points", n=seat.result.total or 0)
    if seat.result.total is None:
        message = Text("Another phone cleared this board meanwhile.")
    elif seat.player:
        message = Text("Another phone gave {player} {points} meanwhile.", player=seat.player, points=points)
    else:
        message = Text("Another phone changed this board meanwhile, to {points}.", points=points)
    return _conflict(message, news, author)


def would_replace_a_score(seat: Seat) -> ConflictError:
    points = Plural("{n} point", "{n} points", n=seat.result.total)
    message = Text(
        "That would replace the {points} that {player} has had since in round {number}.",
        points=points,
        player=seat.player,
        number=seat.round_number,
    )
    of_a_single = Text("That would replace the {points} that a single board has had since.", points=points)
    return ConflictError(message if seat.player else of_a_single, *_OWN_CHOICES)
