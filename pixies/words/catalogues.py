"""Starts a language's catalogue, or brings it up to date: `python -m pixies.words.catalogues de`."""

import argparse
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from pixies.words.translator import LOCALES

_ROOT = Path(__file__).parent.parent.parent
_METHODS = [("**.py", "python"), ("page/templates/**.html", "jinja2")]
_KEYWORDS = {"Text": (1,), "_": (1,), "Plural": (1, 2)}


def extracted() -> Catalog:
    """Every message in the code and the templates."""
    messages = Catalog(project="Pixies Scorer")
    for package in ("pixies", "scoring", "vision"):
        for _, _, message, *_ in extract_from_dir(_ROOT / package, _METHODS, {"**": {"silent": "false"}}, _KEYWORDS):
            messages.add(message)
    return messages


def main() -> None:
    parser = argparse.ArgumentParser(description="Add the missing messages to a catalogue, and drop the unused ones.")
    parser.add_argument("language", help="such as de or pt_BR")
    language = parser.parse_args().language
    path, catalogue = LOCALES / f"{language}.po", Catalog(language, project="Pixies Scorer", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True)


if __name__ == "__main__":
    main()
