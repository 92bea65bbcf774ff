"""Sentences that keep their data, so that the page can say them in another language."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from gettext import NullTranslations
from typing import Any, Self

_ENGLISH = NullTranslations()
Fill = Callable[[str, Mapping[str, str]], str]


class Text(str):
    """An English string, made from a message with `{fields}`. A tuple in a field is listed with commas.

    >>> Text("{name} holds {cards}.", name="North", cards=Plural("{n} card", "{n} cards", n=12))
    'North holds 12 cards.'
    """

    _forms: tuple[str, ...]
    _fields: Mapping[str, Any]
    _said: dict[object, str]

    def __new__(cls, *forms: str, **fields: Any) -> Self:
        text = super().__new__(cls, _filled(forms, fields, _ENGLISH, str, str.format_map))
        text._forms, text._fields, text._said = forms, fields, {}
        return text

    def translated(self, catalogue: NullTranslations, show: Callable[[Any], str], fill: Fill) -> str:
        """`show` gives the words for a field that is no `Text`, and `fill` puts the words into the message."""
        if (catalogue, show) not in self._said:
            self._said[catalogue, show] = _filled(self._forms, self._fields, catalogue, show, fill)
        return self._said[catalogue, show]

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        return partial(type(self), *self._forms, **self._fields), ()


class Plural(Text):
    """Takes a message for one and a message for several. The field `n` chooses."""


def listed(names: Iterable[str]) -> str:
    """For example "A, B and C"."""
    *first, last = [*names] or [""]
    return Text("{first} and {last}", first=tuple(first), last=last) if first else last


def _filled(
    forms: tuple[str, ...],
    fields: Mapping[str, Any],
    catalogue: NullTranslations,
    show: Callable[[Any], str],
    fill: Fill,
) -> str:
    def words(value: Any) -> str:
        if isinstance(value, tuple):
            return ", ".join(map(words, value))
        return value.translated(catalogue, show, fill) if isinstance(value, Text) else show(value)

    message = catalogue.ngettext(forms[0], forms[1], abs(fields["n"])) if forms[1:] else catalogue.gettext(forms[0])
    return fill(message, {name: words(value) for name, value in fields.items()})
