"""Renders the templates. Jinja escapes every value, so names stay plain text. A `Text` is translated as it goes in."""

import json
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache
from typing import Any
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from pixies.play import avatars
from pixies.play.game import EXPANSION_REMEDIES
from pixies.views.shell import FOREST
from pixies.views.viewer import Viewer
from pixies.words.questions import REASONS, card_title, look_title, option_words
from pixies.words.short_names import short_names
from pixies.words.translator import LANGUAGES, Translator, own_name
from scoring import cards, names, spaces
from scoring.breakdown import TITLES
from scoring.game import MAX_NAME_LENGTH, MAX_PLAYERS, MIN_PLAYERS
from scoring.round_score import ROUNDS
from scoring.text import Plural, Text, listed

#: The style sheets in `static/css`, in their order.
SHEETS = ("base", "board", "ask", "deck", "game", "small", "wide")
#: Macros cannot see the values that their template was given, so they find the viewer here.
_viewer: ContextVar[Viewer] = ContextVar("viewer")


def address(**fields: object) -> str:
    """Gives a screen's address, relative to the page."""
    query = urlencode({name: value for name, value in fields.items() if value is not None})
    return f"?{query}" if query else "./"


def _does(action: str, **arguments: Any) -> Markup:
    asked = json.dumps({"action": action, "arguments": arguments})
    return Markup(f'data-action="{escape(asked)}"')


def _picks(source: str, action: str = "photograph", **target: Any) -> Markup:
    """`source` is "camera", "gallery" or "file"."""
    return Markup('data-source="{}" {}').format(source, _does(action, **target))


@cache
def _icon(name: str) -> Markup:
    return Markup('<svg aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


@cache
def _environment(say: Translator, base: str, packages: tuple[str, ...]) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([*map(PackageLoader, packages)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: say(value) if isinstance(value, Text) else value,
    )
    environment.filters.update(
        say=say,
        cap=say.capitalized,
        listed=listed,
        decimal=say.decimal,
        day=say.day,
        time=say.time,
        signed=lambda points: f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0",
        card_name=names.card_name,
        color_name=names.color_name,
        space_name=names.space_name,
        short_effect=names.short_effect,
        describe_effect=names.describe_effect,
        color_of=avatars.color_of,
        picture_of=avatars.picture_of,
    )
    environment.globals.update(
        _=Text,
        Plural=Plural,
        does=_does,
        picks=_picks,
        icon=_icon,
        address=address,
        base=base,
        picture_at=lambda path: _viewer.get().picture(path),
        SHEETS=SHEETS,
        FOREST=FOREST,
        short_names=short_names,
        language=say.language,
        LANGUAGES={language: own_name(language) for language in LANGUAGES},
        EXPANSION_REMEDIES=EXPANSION_REMEDIES,
        REASONS=REASONS,
        card_title=card_title,
        look_title=look_title,
        option_words=option_words,
        TITLES=TITLES,
        CARDS=cards.CARDS,
        GIANTS=cards.GIANTS,
        twin_of=cards.twin_of,
        POSITION=spaces.POSITION,
        ROUNDS=ROUNDS,
        MIN_PLAYERS=MIN_PLAYERS,
        MAX_PLAYERS=MAX_PLAYERS,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
    )
    return environment


def render(viewer: Viewer, template: str, values: dict[str, Any], *packages: str) -> str:
    """A page may name `packages` with templates of its own."""
    environment = _environment(viewer.say, viewer.base, ("pixies.views", *packages))
    _viewer.set(viewer)
    return environment.get_template(template).render(zone=viewer.zone, **values)


def compiled_templates(say: Translator, base: str, *packages: str) -> Iterator[object]:
    """Compiles the templates one by one, so that the first `render` need not wait."""
    environment = _environment(say, base, ("pixies.views", *packages))
    return map(environment.get_template, environment.list_templates())


@cache
def render_cached(template: str, say: Translator) -> str:
    """Renders a template that takes no values, once for each language."""
    return _environment(say, "", ("pixies.views",)).get_template(template).render()
