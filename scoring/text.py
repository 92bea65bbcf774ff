"""Sentences that keep their data, so that the page can say them in another language."""

from collections.abc import Callable, Mapping
from functools import partial
from gettext import NullTranslations
from typing import Any, Self

_ENGLISH = NullTranslations()


class Text(str):
    """An English string, made from a message with `{fields}`. A tuple in a field is listed with commas.

    >>> Text("{name} holds {cards}.", name="North", cards=Plural("{n} card", "{n} cards", n=12))
    'North holds 12 cards.'
    """

    _forms: tuple[str, ...]
    _fields: Mapping[str, Any]
    _said: dict[object, str]

    def __new__(cls, *forms: str, **fields: Any) -> Self:
        text = super().__new__(cls, _filled(forms, fields, _ENGLISH, str))
        text._forms, text._fields, text._said = forms, fields, {}
        return text

    def translated(self, catalogue: NullTranslations, show: Callable[[Any], str] = str) -> str:
        """`show` gives the words for a field that is no `Text`."""
        if (catalogue, show) not in self._said:
            self._said[catalogue, show] = _filled(self._forms, self._fields, catalogue, show)
        return self._said[catalogue, show]

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        return partial(type(self), *self._forms, **self._fields), ()


class Plural(Text):
    """Takes a message for one and a message for several. The field `n` chooses."""


def _filled(
    forms: tuple[str, ...], fields: Mapping[str, Any], catalogue: NullTranslations, show: Callable[[Any], str]
) -> str:
    def words(value: Any) -> str:
        if isinstance(value, tuple):
            return ", ".join(map(words, value))
        return value.translated(catalogue, show) if isinstance(value, Text) else show(value)

    message = catalogue.ngettext(forms[0], forms[1], abs(fields["n"])) if forms[1:] else catalogue.gettext(forms[0])
    return message.format_map({name: words(value) for name, value in fields.items()})
