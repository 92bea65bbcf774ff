"""The parts of a score, each with what made it up, for the command and the page."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from scoring.board import Board
from scoring.names import space_name
from scoring.round_score import FACEDOWN_POINTS, Contribution, Score, counted_by_giant, crosses_on
from scoring.text import Plural, Text

TITLES = {
    "validated": Text("Validated cards"),
    "spirals": Text("Spirals"),
    "crosses": Text("Crosses"),
    "zone": Text("Largest zone"),
    "facedown": Text("Facedown cards"),
    "giants": Text("Giants"),
}
#: Whole phrases, since a colour agrees with its noun in other languages.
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
    #: The space of the one Giant that this line is about.
    giant: str | None = None

    @property
    def id(self) -> str:
        return f"{self.part}-{self.giant}" if self.giant else self.part

    @property
    def title(self) -> Text:
        return Text("Giant {space}", space=space_name(self.giant)) if self.giant else TITLES[self.part]


def breakdown(board: Board, score: Score) -> list[Line]:
    """The lines of an absent expansion are left out."""
    absent = {"facedown": not score.flower_power, "giants": not board.giants}
    return [_zone(score) if part == "zone" else _line(board, score, part) for part in TITLES if not absent.get(part)]


def with_each_giant(board: Board, score: Score) -> list[Line]:
    """The breakdown, with a line for each Giant in place of their sum."""
    others = [line for line in breakdown(board, score) if line.part != "giants"]
    return others + [_giant(board, item) for item in score.contributions if item.part == "giants"]


def _giant(board: Board, item: Contribution) -> Line:
    spaces = frozenset((item.space, *counted_by_giant(board, item.space)))
    rule = Text("{traits}", traits=_reasons(board, item))
    return Line("giants", item.points, [_detail(board, item)], spaces, {item.space: item.points}, [], rule, item.space)


def _reasons(board: Board, item: Contribution) -> tuple[str, ...]:
    remark = item.part == "giants" and _giant_remark(board, item.space)
    return (item.reason, remark) if remark else (item.reason,)


def _giant_remark(board: Board, space: str) -> Text | None:
    """What a Giant's points alone do not show."""
    if board.giants[space].effect == "cancel_crosses":
        saved = sum(crosses_on(board, board.faceup[at]) for at in counted_by_giant(board, space))
        return Plural("saves {n} point", "saves {n} points", n=saved)
    return Text("counts itself") if board.giants[space].effect == "color" else None


def _line(board: Board, score: Score, part: str) -> Line:
    items = [item for item in score.contributions if item.part == part]
    spaces = {item.space for item in items}
    shares = Counter[str]()
    for item in items:
        shares[item.space] += item.points
    terms = [_term(board, item) for item in items if item.points and part != "giants"]
    if part == "facedown":
        terms = [_times(len(items), FACEDOWN_POINTS)] * bool(items)
    details = [_detail(board, item) for item in items]
    saved = sum(crosses_on(board, board.faceup[own.space]) for own in items if part == "crosses" and not own.points)
    remark = Plural("({n} cancelled by a Giant)", "({n} cancelled by a Giant)", n=saved) if saved else None
    return Line(part, shares.total(), details, frozenset(spaces), dict(shares), terms, remark)


def _times(count: int, each: int) -> Text:
    return Plural("{n} card × {points}", "{n} cards × {points}", n=count, points=each)


def _term(board: Board, item: Contribution) -> str:
    """What one card adds to its line, as the player would count it on the table."""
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
