"""The game's own words for cards, spaces and the parts of a score, shared by the command and the page."""

from dataclasses import dataclass

from scoring.cards import CARDS, GIANTS, Color
from scoring.round_score import Part, Score, describe_effect
from scoring.spaces import GRID_SPACES, TOP_SPACES


def color_name(colors: tuple[Color, ...]) -> str:
    return "multi" if len(colors) == 4 else "-".join(colors)


def space_name(space: str) -> str:
    if space in GRID_SPACES:
        return f"space {space}"
    return f"above column {space[-1]}" if space in TOP_SPACES else f"left of row {space[-1]}"


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def card_name(content: str) -> str:
    """For example "blue 5, 2 crosses"."""
    if giant := GIANTS.get(content):
        return f"{color_name(giant.colors)} Giant, {describe_effect(giant)}"
    card = CARDS.get(content)
    if card is None:
        return content
    parts = [
        f"{color_name(card.colors)} {card.number}",
        card.spirals and counted(card.spirals, "spiral", "spirals"),
        card.spirals_per_color and f"a spiral per {card.spirals_per_color} card",
        card.spirals_per_facedown and f"{counted(card.spirals_per_facedown, 'spiral', 'spirals')} per facedown card",
        card.crosses and counted(card.crosses, "cross", "crosses"),
        card.crosses_per_color and f"a cross per {card.crosses_per_color} card",
    ]
    return ", ".join(part for part in parts if part)


@dataclass(frozen=True)
class BreakdownRow:
    title: str
    points: int
    details: list[str]


def breakdown(score: Score) -> list[BreakdownRow]:
    """The parts of a score, each with what made it up. Those of an absent expansion are left out."""

    def row(title: str, part: Part) -> BreakdownRow:
        items = [item for item in score.contributions if item.part == part]
        details = [
            f"{space_name(item.space)}: {item.points:+}"
            + ("" if item.reason in (part, "facedown card") else f" ({item.reason})")
            for item in items
        ]
        return BreakdownRow(title, sum(item.points for item in items), details)

    zone = (
        f"{score.zone_size} {score.zone_color} cards × {score.round_number + 1}, on {', '.join(score.zone_spaces)}"
        if score.zone_size
        else "no two cards of one colour touch"
    )
    rows = [row("Validated cards", "validated"), row("Spirals", "spirals"), row("Crosses", "crosses")]
    rows.append(BreakdownRow("Largest zone", score.zone, [zone]))
    if score.flower_power:
        rows.append(row("Facedown cards", "facedown"))
    giants = row("Giants", "giants")
    return [*rows, giants] if giants.details else rows
