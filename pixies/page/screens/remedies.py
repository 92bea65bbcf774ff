"""The one-tap answers to a warning, likeliest first."""

from collections.abc import Mapping
from dataclasses import dataclass

from pixies.page.screens.shown_board import ShownBoard
from pixies.play.game import Check
from scoring.cards import DECK, twin_of
from scoring.spaces import FACEDOWN

_OFFERED = 3


@dataclass(frozen=True)
class Remedy:
    """Gives a space this `content`, or with none, turns its stack the other way."""

    shown: ShownBoard
    space: str
    content: str | None = None


def flips(shown: ShownBoard, spaces: tuple[str, ...]) -> list[Remedy]:
    return [Remedy(shown, space) for space in shown.result.likeliest_flips(spaces)[:_OFFERED]]


def remedies(check: Check, boards: Mapping[str, ShownBoard]) -> list[Remedy]:
    found: list[Remedy] = []
    for notice in check.notices:
        for player, spaces in notice.spaces.items():
            shown = boards[player]
            if notice.code == "same_card":
                found += [Remedy(shown, space, _next_likeliest(shown, space)) for space in spaces]
            elif notice.code == "nobody_full":
                found += [Remedy(shown, space, FACEDOWN) for space in spaces[:_OFFERED]]
            else:
                found += flips(shown, spaces)
    return found


def _next_likeliest(shown: ShownBoard, space: str) -> str:
    """Another card that the photo could show; by hand, the likeliest slip is one of the same colour."""
    held, taken = DECK[shown.board[space]], shown.board.contents.values()
    others = [content for content in shown.result.choices(space) if content in DECK and content not in taken]
    if shown.result.ranking and not twin_of(held.id):
        return others[0]
    return min(others, key=lambda content: DECK[content].colors != held.colors)
