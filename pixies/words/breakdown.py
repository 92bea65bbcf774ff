"""The parts of a score, each with what made it up, for the command and the page."""

from collections import Counter
from dataclasses import dataclass

from scoring.board import Board
from scoring.names import color_name, space_name
from scoring.round_score import Contribution, Score, counted_by_giant, crosses_on
from scoring.text import Plural, Text

TITLES = {
    "validated": Text("Validated cards"),
    "spirals": Text("Spirals"),
    "crosses": Text("Crosses"),
    "zone": Text("Largest zone"),
    "facedown": Text("Facedown cards"),
    "giants": Text("Giants"),
}


@dataclass(frozen=True)
class Line:
    """`spaces` are those whose cards it counted. Crosses are negative."""

    part: str
    points: int
    details: list[Text]
    spaces: frozenset[str]


def breakdown(board: Board, score: Score) -> list[Line]:
    """The lines of an absent expansion are left out."""
    absent = {"facedown": not score.flower_power, "giants": not board.giants}
    return [_zone(score) if part == "zone" else _line(board, score, part) for part in TITLES if not absent.get(part)]


def points_by_space(score: Score) -> dict[str, int]:
    """What each card earned, its share of the zone included, so that they add up to the total."""
    points = Counter(dict.fromkeys(score.zone_spaces, score.round_number + 1))
    for item in score.contributions:
        points[item.space] += item.points
    return dict(points)


def giant_remark(board: Board, space: str) -> Text | None:
    """What a Giant's points alone do not show."""
    if board.giants[space].effect == "cancel_crosses":
        saved = sum(crosses_on(board, board.faceup[at]) for at in counted_by_giant(board, space))
        return Plural("saves {n} point", "saves {n} points", n=saved)
    return Text("counts itself") if board.giants[space].effect == "color" else None


def _line(board: Board, score: Score, part: str) -> Line:
    items = [item for item in score.contributions if item.part == part]
    spaces = {item.space for item in items}
    if part == "giants":
        spaces.update(at for space in board.giants for at in counted_by_giant(board, space))
    return Line(part, sum(item.points for item in items), [_detail(board, item) for item in items], frozenset(spaces))


def _detail(board: Board, item: Contribution) -> Text:
    where, points = space_name(item.space), f"{item.points:+}"
    if not isinstance(item.reason, Text):  # it only repeats the line's title
        return Text("{space}: {points}", space=where, points=points)
    remark = item.part == "giants" and giant_remark(board, item.space)
    reasons = (item.reason, remark) if remark else item.reason
    return Text("{space}: {points} ({reasons})", space=where, points=points, reasons=reasons)


def _zone(score: Score) -> Line:
    detail = Text("no two cards of one colour touch")
    if score.zone_color:
        color, each = color_name((score.zone_color,)), score.round_number + 1
        detail = Text("{count} {color} cards × {points}", count=score.zone_size, color=color, points=each)
    return Line("zone", score.zone, [detail], frozenset(score.zone_spaces))
