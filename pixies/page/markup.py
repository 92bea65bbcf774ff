"""Renders the templates. Jinja escapes every value, so names stay plain text."""

import base64
import json
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pixies import wording
from scoring import cards, spaces
from scoring.game import MAX_NAME_LENGTH, MAX_PLAYERS
from scoring.round_score import ROUNDS, describe_effect


def _tap(action: str, **arguments: Any) -> Markup:
    return Markup('data-action="{}"').format(json.dumps({"action": action, **arguments}))


def _data_url(data: bytes, media_type: str = "image/jpeg") -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _zone_edges(space: str, zone: tuple[str, ...]) -> str:
    """The CSS classes that outline the zone: one for each side of this space on its boundary."""
    if space not in zone:
        return ""
    row, column = spaces.POSITION[space]
    inside = {spaces.POSITION[other] for other in zone}
    sides = {
        "north": (row - 1, column),
        "south": (row + 1, column),
        "west": (row, column - 1),
        "east": (row, column + 1),
    }
    return " ".join(["zone", *(side for side, position in sides.items() if position not in inside)])


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pixies.page"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters.update(
        data_url=_data_url,
        card_name=wording.card_name,
        color_name=wording.color_name,
        space_name=wording.space_name,
        effect=describe_effect,
        upper_first=lambda text: text[:1].upper() + text[1:],
    )
    environment.globals.update(
        tap=_tap,
        zone_edges=_zone_edges,
        breakdown=wording.breakdown,
        counted=wording.counted,
        CARDS=cards.CARDS,
        GIANTS=cards.GIANTS,
        POSITION=spaces.POSITION,
        ROUNDS=ROUNDS,
        MAX_PLAYERS=MAX_PLAYERS,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
    )
    return environment


def render(template: str, part: str, values: dict[str, Any]) -> str:
    """`part` is "above" or "below"."""
    return _environment().get_template(template).render(part=part, **values)
