import subprocess
import sys
from io import BytesIO
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from pixies.words.translator import LANGUAGES, LOCALES, Translator, language_for
from scoring.checks import check_table
from scoring.names import card_name
from scoring.text import Plural
from tests.helpers import ROOT, SAMPLE
from tests.pixies.page.routes.playing import TEN


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def extracted(to):
    command = [Path(sys.executable).with_name("pybabel"), "-q", "extract", "-F", "pyproject.toml", "-o", to]
    subprocess.run([*command, "pixies", "scoring", "vision"], cwd=ROOT, check=True)
    return read_po(BytesIO(to.read_bytes()))


def fields(texts):
    return {field for text in forms(texts) for _, field, _, _ in Formatter().parse(text) if field}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_its_fields(language, tmp_path):
    with (LOCALES / f"{language}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert {message.id for message in messages} == {
        message.id for message in extracted(tmp_path / "all.pot") if message.id
    }
    for message in messages:
        assert all(forms(message.string)), message.id
        assert (fields(message.string), message.fuzzy) == (fields(message.id), False)


def test_the_language_is_the_chosen_one_or_else_the_browsers():
    assert language_for(None, "de-DE,fr-CA;q=0.8,en;q=0.5") == "fr"
    assert language_for("en", "fr") == language_for("xx", "") == "en"


def test_french_plurals_and_names():
    say = Translator("fr")
    assert [say(Plural("{n} point", "{n} points", n=n)) for n in (0, -1, 2)] == ["0 point", "-1 point", "2 points"]
    assert say(card_name("giant-row-green-color")) == "Géant vert, 2 par carte verte de sa ligne"


def test_errors_are_said_in_french(visitor):
    visitor.client.headers["Accept-Language"] = "fr-FR"
    assert (
        "La photo est tronquée" in visitor.send("photograph", SAMPLE.read_bytes()[:9000], name="a.jpg").json()["error"]
    )
    assert "est introuvable" in visitor.screen("?game=gone")


@pytest.mark.parametrize(
    ("others", "said"),
    [
        (["Éloïse"], "qu'Éloïse"),
        (["Hugo", "Anne de Ohain", "{n}"], "qu'Hugo, Anne de Ohain et {n}"),
        (["Yves"], "qu'Yves"),
        (["Yasmine", "Éloïse"], "que Yasmine et Éloïse"),
    ],
)
def test_french_lists_and_elision(others, said):
    more = TEN.validate("5")
    notice, *_ = check_table({"A": TEN, **dict.fromkeys(others, more)}, 6)
    assert f"de moins {said}\N{NO-BREAK SPACE};".replace("'", "\N{RIGHT SINGLE QUOTATION MARK}") in Translator("fr")(
        notice.message
    )
    assert (" and " in notice.message) == (len(others) > 1)
