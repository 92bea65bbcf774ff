"""Says `Text` in a player's language. A language is one gettext catalogue in `locales`."""

import io
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale
from babel.dates import format_date, format_time
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from scoring.text import Text

LOCALES = Path(__file__).with_name("locales")
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))


def language_for(chosen: str | None, accept_language: str) -> str:
    """Gives the language `chosen` on the page, or else the browser's first one that has a catalogue."""
    tags = [tag.partition(";")[0].strip().lower() for tag in (chosen or "", *accept_language.split(","))]
    known = {language.lower().replace("_", "-"): language for language in LANGUAGES}
    return next((known[name] for tag in tags for name in (tag, tag.partition("-")[0]) if name in known), ENGLISH)


def own_name(language: str) -> str:
    return str(Locale.parse(language).get_display_name()).capitalize()


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _with_elision(message: str, words: Mapping[str, str]) -> str:
    """French drops the e of "de" and "que" before a name that begins with a vowel's sound."""

    def elided(found: re.Match[str]) -> str:
        begins_so = re.match("h?[aeiouœæ]|y[^aeiou]", unicodedata.normalize("NFD", words[found[2]]), re.IGNORECASE)
        return f"{found[1]}\N{RIGHT SINGLE QUOTATION MARK}{{{found[2]}}}" if begins_so else found[0]

    return re.sub(r"\b([Dd]|[Qq]u)e \{(\w+)\}", elided, message).format_map(words)


_FILLS = {"fr": _with_elision}


@dataclass(frozen=True)
class Translator:
    """`hides_paths` keeps a public server's folders to itself."""

    language: str
    hides_paths: bool = False

    def __call__(self, value: object) -> str:
        if isinstance(value, Text):
            return value.translated(_catalogue(self.language), self, _FILLS.get(self.language, str.format_map))
        return value.name if isinstance(value, Path) and self.hides_paths else str(value)

    def capitalized(self, value: object) -> str:
        words = self(value)
        return words[:1].upper() + words[1:]

    def decimal(self, number: float) -> str:
        return format_decimal(number, "0.0", self.language)

    def day(self, when: str, zone: tzinfo) -> str:
        return format_date(datetime.fromisoformat(when).astimezone(zone), "medium", self.language)

    def time(self, when: str, zone: tzinfo) -> str:
        return format_time(datetime.fromisoformat(when).astimezone(zone).time(), "short", locale=self.language)
