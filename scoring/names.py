"""The game's own words for colours, cards and spaces."""

from functools import cache

from scoring.cards import CARDS, GIANTS, Card, Color, Giant
from scoring.spaces import EMPTY, FACEDOWN, GRID_SPACES, TOP_SPACES
from scoring.text import Plural, Text

_COLORS = {"blue": Text("blue"), "green": Text("green"), "yellow": Text("yellow"), "red": Text("red")}
#: These are whole phrases, since a colour agrees with its noun in other languages.
CARD_OF = {
    "blue": Text("blue card"),
    "green": Text("green card"),
    "yellow": Text("yellow card"),
    "red": Text("red card"),
}


@cache
def color_name(colors: tuple[Color, ...]) -> Text:
    if len(colors) == 2:
        return Text("{first}-{second}", first=_COLORS[colors[0]], second=_COLORS[colors[1]])
    return _COLORS[colors[0]] if len(colors) == 1 else Text("multi")


@cache
def space_name(space: str) -> Text:
    if space in GRID_SPACES:
        return Text("space {number}", number=space)
    if space in TOP_SPACES:
        return Text("above column {number}", number=space[-1])
    return Text("left of row {number}", number=space[-1])


@cache
def short_effect(giant: Giant) -> Text:
    """Gives what a Giant does, without saying where."""
    if giant.effect == "cancel_crosses":
        return Text("cancels the crosses")
    counted = {
        "validated": Text("validated card"),
        "no_spirals": Text("card with no spiral"),
        "not_validated": Text("unvalidated card"),
        "color": CARD_OF[giant.colors[0]],
    }
    return Text("{points} per {card}", points=giant.spirals_each, card=counted[giant.effect])


@cache
def describe_effect(giant: Giant) -> Text:
    if giant.direction == "row":
        return Text("{effect} in its row", effect=short_effect(giant))
    return Text("{effect} in its column", effect=short_effect(giant))


def card_traits(content: str) -> tuple[Text, ...]:
    """Gives a card's name, and then its symbols or its effect."""
    if giant := GIANTS.get(content):
        return Text("{color} Giant", color=color_name(giant.colors)), describe_effect(giant)
    if card := CARDS.get(content):
        return Text("{color} {number}", color=color_name(card.colors), number=card.number), *_symbols(card)
    return ({FACEDOWN: Text("facedown"), EMPTY: Text("empty")}[content],)


@cache
def card_name(content: str) -> Text:
    """For example "blue 5, 2 crosses"."""
    return Text("{traits}", traits=card_traits(content))


def _symbols(card: Card) -> list[Text]:
    each = card.spirals_per_facedown
    symbols = [
        card.spirals and Plural("{n} spiral", "{n} spirals", n=card.spirals),
        card.spirals_per_color and Text("a spiral per {card}", card=CARD_OF[card.spirals_per_color]),
        each and Plural("{n} spiral per facedown card", "{n} spirals per facedown card", n=each),
        card.crosses and Plural("{n} cross", "{n} crosses", n=card.crosses),
        card.crosses_per_color and Text("a cross per {card}", card=CARD_OF[card.crosses_per_color]),
    ]
    return [symbol for symbol in symbols if isinstance(symbol, Text)]
