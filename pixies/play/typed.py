"""Reads a round that was counted by hand, and typed as its total or its subtotals."""

import re
import unicodedata
from collections.abc import Mapping

from pixies.play.facts import Typed
from scoring.errors import GameError
from scoring.text import Text

PARTS = ("validated", "spirals", "crosses", "zone", "facedown", "giants")
MOST_POINTS = 999


def typed_score(total: str, subtotals: Mapping[str, str]) -> Typed:
    """Crosses count against the player, with or without their sign. Raises `GameError`."""
    parts = {part: _number(text) for part in PARTS if (text := subtotals.get(part, "")).strip()}
    if not parts:
        return Typed(_number(total))
    if any(points < 0 for part, points in parts.items() if part != "crosses"):
        raise GameError(Text("Only the crosses can be negative."))
    parts = {part: -abs(points) if part == "crosses" else points for part, points in parts.items()}
    points = _number(str(sum(parts.values())))
    if total.strip() and _number(total) != points:
        raise GameError(Text("The subtotals add up to {points}, which is not that total; mend one.", points=points))
    return Typed(points, parts)


def _number(typed: str) -> int:
    text = re.sub("^[\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}-] ?", "-", unicodedata.normalize("NFKC", typed).strip())
    if not re.fullmatch(r"[-+]?\d{1,3}", text):
        raise GameError(Text("A total must be a whole number from -{most} to {most}.", most=MOST_POINTS))
    return int(text)
