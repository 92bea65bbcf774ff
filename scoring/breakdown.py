"""The parts of a score, each with what made it up. Of an undecided twin it says only what holds for both."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import fill
from typing import TYPE_CHECKING

from scoring.board import Board
from scoring.cards import twin_of
from scoring.names import space_name
from scoring.points import FACEDOWN_POINTS, Contribution, counted_by_giant, crosses_on
from scoring.spaces import line_of
from scoring.text import Plural, Text, listed

if TYPE_CHECKING:  # a score prints itself through this module
    from scoring.round_score import Score

TITLES = {
    "validated": Text("Validated cards"),
    "spirals": Text("Spirals"),
    "crosses": Text("Crosses"),
    "zone": Text("Largest zone"),
    "facedown": Text("Facedown cards"),
    "giants": Text("Giants"),
}
#: These are whole phrases, since a colour agrees with its noun in other languages.
_CARDS_OF: dict[str, Callable[..., Text]] = {
    "blue": lambda n: Plural("{n} blue card", "{n} blue cards", n=n),
    "green": lambda n: Plural("{n} green card", "{n} green cards", n=n),
    "yellow": lambda n: Plural("{n} yellow card", "{n} yellow cards", n=n),
    "red": lambda n: Plural("{n} red card", "{n} red cards", n=n),
}


@dataclass(frozen=True)
class Line:
    """`spaces` are those whose cards it counted, `shares` what each gave, and `terms` its sum. Crosses are negative."""

    part: str
    points: int
    details: list[Text]
    spaces: frozenset[str]
    shares: dict[str, int]
    terms: list[str]
    remark: Text | None = None
    #: The Giant that this line is about, or two twins that may lie either way round.
    giants: tuple[str, ...] = ()
    is_undecided: bool = False

    @property
    def id(self) -> str:
        return "-".join((self.part, *self.giants))

    @property
    def title(self) -> Text:
        if not self.giants:
            return TITLES[self.part]
        where = listed([*map(space_name, self.giants)])
        return Plural("Giant {space}", "Giants {space}", n=len(self.giants), space=where)


def breakdown(score: Score) -> list[Line]:
    """Gives a line for each part, and for each Giant. The lines of an absent expansion are left out."""
    twins = {tuple(at for at in score.undecided if _are_a_pair(score.board, at, space)) for space in score.undecided}
    undecided = {spaces[0]: _undecided(score, spaces) for spaces in twins}
    in_doubt = _depending_on(score, score.undecided)
    items = [item for item in score.contributions if item not in in_doubt]
    parts = [part for part in TITLES if part != "giants" and (part != "facedown" or score.flower_power)]
    lines = [_zone(score) if part == "zone" else _line(score.board, items, part) for part in parts]
    giants = {item.space: _giant(score.board, item) for item in items if item.part == "giants"} | undecided
    return lines + [giants[space] for space in score.board.giants if space in giants]


def points_by_part(score: Score) -> dict[str, int]:
    """Crosses are negative."""
    lines = breakdown(score)
    return {part: sum(line.points for line in lines if line.part == part) for part in TITLES}


def as_text(score: Score) -> str:
    lines, rows = breakdown(score), []
    for part in dict.fromkeys(line.part for line in lines):
        of_the_part = [line for line in lines if line.part == part]
        head = f"  {TITLES[part]:<16}{sum(line.points for line in of_the_part):>4}  "
        details = "; ".join(detail for line in of_the_part for detail in line.details)
        if part == "zone" and score.zone_spaces:
            details += f", on {', '.join(score.zone_spaces)}"
        rows.append(fill(details, 100, initial_indent=head, subsequent_indent=" " * len(head)) or head.rstrip())
    return "\n".join([*rows, f"  {'Total':<16}{score.total:>4}"])


def _are_a_pair(board: Board, space: str, other: str) -> bool:
    return board[space] in (board[other], twin_of(board[other]))


def _depending_on(score: Score, giants: tuple[str, ...]) -> list[Contribution]:
    """Gives what differs between twins: their own points, and the crosses of a row, which one of the two cancels."""
    in_rows = {at for space in giants if score.board.giants[space].direction == "row" for at in line_of(space)}
    return [item for item in score.contributions if item.space in (in_rows if item.part == "crosses" else giants)]


def _undecided(score: Score, giants: tuple[str, ...]) -> Line:
    items = _depending_on(score, giants)
    points, has_crosses = sum(item.points for item in items), len(items) > len(giants)
    remark = Text("either twin, with the crosses of its row") if has_crosses else Text("either twin")
    where = listed([*map(space_name, giants)])
    detail = Text("{space}: {points} ({reasons})", space=where, points=f"{points:+}", reasons=remark)
    spaces = frozenset((*giants, *(at for space in giants for at in line_of(space) if at in score.board.faceup)))
    return Line("giants", points, [detail], spaces, {}, [], remark, giants, is_undecided=True)


def _giant(board: Board, item: Contribution) -> Line:
    spaces = frozenset((item.space, *counted_by_giant(board, item.space)))
    rule = Text("{traits}", traits=_reasons(board, item))
    return Line(
        "giants", item.points, [_detail(board, item)], spaces, {item.space: item.points}, [], rule, (item.space,)
    )


def _reasons(board: Board, item: Contribution) -> tuple[str, ...]:
    remark = item.part == "giants" and _giant_remark(board, item.space)
    return (item.reason, remark) if remark else (item.reason,)


def _giant_remark(board: Board, space: str) -> Text | None:
    """Gives what a Giant's points alone do not show."""
    if board.giants[space].effect == "cancel_crosses":
        saved = sum(crosses_on(board, board.faceup[at]) for at in counted_by_giant(board, space))
        return Plural("saves {n} point", "saves {n} points", n=saved)
    return Text("counts itself") if board.giants[space].effect == "color" else None


def _line(board: Board, contributions: list[Contribution], part: str) -> Line:
    items = [item for item in contributions if item.part == part]
    spaces = {item.space for item in items}
    shares = Counter[str]()
    for item in items:
        shares[item.space] += item.points
    terms = [_term(board, item) for item in items if item.points]
    if part == "facedown":
        terms = [_times(len(items), FACEDOWN_POINTS)] * bool(items)
    details = [_detail(board, item) for item in items]
    saved = sum(crosses_on(board, board.faceup[item.space]) for item in items if part == "crosses" and not item.points)
    remark = Plural("({n} cancelled by a Giant)", "({n} cancelled by a Giant)", n=saved) if saved else None
    return Line(part, shares.total(), details, frozenset(spaces), dict(shares), terms, remark)


def _times(count: int, each: int) -> Text:
    return Plural("{n} card × {points}", "{n} cards × {points}", n=count, points=each)


def _term(board: Board, item: Contribution) -> str:
    """Gives what one card adds to its line, as the player would count it on the table."""
    points = abs(item.points)
    card = board.faceup.get(item.space)
    if not card or not isinstance(item.reason, Text):
        return str(points)
    if color := card.crosses_per_color if item.part == "crosses" else card.spirals_per_color:
        return _CARDS_OF[color](n=points)
    each = card.spirals_per_facedown
    return Plural("{n} facedown × {points}", "{n} facedown × {points}", n=points // each, points=each)


def _detail(board: Board, item: Contribution) -> Text:
    where, points = space_name(item.space), f"{item.points:+}"
    if not isinstance(item.reason, Text):  # it only repeats the line's title
        return Text("{space}: {points}", space=where, points=points)
    return Text("{space}: {points} ({reasons})", space=where, points=points, reasons=_reasons(board, item))


def _zone(score: Score) -> Line:
    if not score.zone_color:
        return Line("zone", 0, [Text("no two cards of one colour touch")], frozenset(), {}, [])
    each = score.round_number + 1
    term = Text("{cards} × {points}", cards=_CARDS_OF[score.zone_color](n=score.zone_size), points=each)
    return Line(
        "zone", score.zone, [term], frozenset(score.zone_spaces), dict.fromkeys(score.zone_spaces, each), [term]
    )
