"""Sentences that keep their data, so that the page can say them in another language."""

from collections.abc import Callable, Mapping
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

    def __new__(cls, *forms: str, **fields: Any) -> Self:
        text = super().__new__(cls, _filled(forms, fields, _ENGLISH, str))
        text._forms, text._fields = forms, fields
        return text

    def translated(self, catalogue: NullTranslations, show: Callable[[Any], str] = str) -> str:
        """`show` gives the words for a field that is no `Text`."""
        return _filled(self._forms, self._fields, catalogue, show)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # a copy would fill the fields in a second time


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
