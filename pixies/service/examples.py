"""Keeps each labelled example in step with its board."""

from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from msgspec import json

from pixies.play.result import Result
from pixies.storage import files_due, photos
from pixies.storage.examples import FOLDER, label_for
from vision.decode.sightings import unanswered


def follow(db: Connection, home: Path, result: Result) -> None:
    """While its board is in doubt, an example's files are withdrawn."""
    for photo in result.photos:
        if not (name := photos.example(db, photo)):
            continue
        # A picture without evidence is only pieced together from crops, so it must not replace the example's photo.
        label, picture = f"{FOLDER}/{name}.json", photos.has_evidence(db, photo) and photos.picture(db, photo)
        if result.cards_in_doubt or not result.contents:
            if picture:
                withdraw(db, name)
        elif picture:
            cards = result.cards if photo == result.photo else unanswered(photos.sighting(db, photo)).cards
            corners = {space: picture.outlines_xy[card].round(1).tolist() for space, card in cards.items()}
            # The label goes first: a photo left without one would count as showing no tableau.
            files_due.put(db, label, label_for(result.board, corners | _corners_in(home / label), result.undecided))
            files_due.put(db, f"{FOLDER}/{name}.jpg", picture.jpeg)
        elif corners := _corners_in(home / label):  # only the label has the corners
            files_due.put(db, label, label_for(result.board, corners, result.undecided))


def _corners_in(label: Path) -> dict[str, Any]:
    """Reads the corners of each space from a label. A person may have marked some of them."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return {card["space"]: card["corners"] for card in json.decode(label.read_bytes())["cards"]}
    return {}


def withdraw(db: Connection, name: str) -> None:
    for suffix in ("jpg", "json"):
        files_due.put(db, f"{FOLDER}/{name}.{suffix}", None)
