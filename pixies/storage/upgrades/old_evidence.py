"""Until version 7, a photo's evidence had other fields, and a photo of version 1 was only a crop of each card."""

from collections.abc import Mapping
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

import numpy as np
from msgspec import json
from msgspec.structs import replace

from pixies.pictures.picture import Picture
from pixies.play.game import Seat
from pixies.storage import photos, seats
from pixies.storage.upgrades.to_a_journal import DAMAGE
from scoring.errors import PixiesError
from scoring.spaces import POSITION, SPACES
from vision.load import encode_jpeg, load_photo
from vision.rectify import TILE_WINDOW

#: Version 2 held two more logits, for likeness to the table and for a fanned card. These were their weights.
_LIKE_TABLE, _WIDE_VIEW = -9, 0.4
#: What a lesson in doubt counted for its twin.
_HINT = 1.5


def convert(db: Connection, pictures: Mapping[str, str]) -> None:
    """`pictures` are those of the gallery, by what a lesson was known as."""
    for (photo,) in db.execute("SELECT id FROM photos WHERE length(sighting)").fetchall():
        with suppress(*DAMAGE):
            (text,) = db.execute("SELECT sighting FROM photos WHERE id = ?", (photo,)).fetchone()
            text = json.encode(_sighting(json.decode(text), pictures)).decode()
            db.execute("UPDATE photos SET sighting = ? WHERE id = ?", (text, photo))
    with_crops = db.execute("SELECT DISTINCT photo_id FROM old_crops").fetchall()
    pieced = {photo: _piece_together(db, photo) for (photo,) in with_crops}
    for (text,) in db.execute("SELECT seat FROM seats").fetchall():
        with suppress(*DAMAGE):
            seats.save(db, _seat(db, text, pieced))


def _sighting(old: dict[str, Any], pictures: Mapping[str, str]) -> dict[str, Any]:
    *places, heading = (str(complex(*point)) for point in old["lattice"])
    new = {
        "evidence": old["table"] | {"cards": [_card(card, pictures) for card in old["table"]["cards"]]},
        "lattice": {"places": places, "heading": heading},
        "others": [_sighting(other, pictures) for other in old.get("others", ())],
    }
    spaces = [dict(zip(("logit", "thing", "glare"), seen, strict=False)) for seen in old.get("spaces", ())]
    kept = {"weights": old["weights"], "unclaimed": old["unclaimed"], "wants_a_look": old.get("wants_a_look", False)}
    return kept | new | ({"spaces": spaces} if spaces else {})


def _card(old: dict[str, Any], pictures: Mapping[str, str]) -> dict[str, Any]:
    picture = next((pictures[lesson] for lesson in old.get("taught_by") or old["lessons"] if lesson in pictures), None)
    odds = old.get("likeness") or [
        -_HINT * bool(old["hints"] and giant not in old["hints"]) for giant in old["lessons"]
    ]
    likeness = [(giant, picture, chance) for giant, chance in zip(old["lessons"], odds, strict=False) if picture]
    if beneath := old["beneath"]:
        beneath["logit"] += _WIDE_VIEW * beneath.pop("wide_logit", 0) * (beneath["fanned"] > 0)
    kept = {key: old[key] for key in ("corners_xy", "looks", "cards", "giant_colors", "symbols_hidden") if key in old}
    detected = old["detected"] + _LIKE_TABLE * old.get("like_table", 0)
    return kept | {"detected": detected, "likeness": likeness, "beneath": beneath}


def _piece_together(db: Connection, photo: str) -> dict[str, int]:
    """The crops, as they lay on the table, become the photo's picture. Gives each space's card in it."""
    size_wh, cards = np.array(TILE_WINDOW.size_wh), dict[str, int]()
    corners = [(np.array(POSITION[space][::-1]) + 1) * size_wh for space in SPACES]
    pixels = np.full((*4 * size_wh[::-1], 3), 128, np.uint8)
    for space, jpeg in db.execute("SELECT name, image FROM old_crops WHERE photo_id = ?", (photo,)):
        with suppress(ValueError, PixiesError):
            (x, y), crop = corners[SPACES.index(space)], load_photo(jpeg, min_side=1)
            pixels[y : y + size_wh[1], x : x + size_wh[0]], cards[space] = crop, SPACES.index(space)
    outlines_xy = np.array([TILE_WINDOW.corners_xy + corner for corner in corners])
    photos.set_picture(db, photo, Picture(encode_jpeg(pixels, 92), outlines_xy, np.ones(3)))
    query = "SELECT number, fact FROM journal WHERE subject IN (SELECT subject FROM journal WHERE refers_to = ?)"
    for number, text in db.execute(query, (photo,)).fetchall():
        with suppress(*DAMAGE):
            fact = json.decode(text)
            fact |= {"cards": cards} if fact.get("photo") == photo else {}
            if fact.get("face", {}).get("photo") == photo:
                fact["face"]["card"] = str(SPACES.index(fact["face"]["card"]))
            db.execute("UPDATE journal SET fact = ? WHERE number = ?", (json.encode(fact).decode(), number))
    return cards


def _seat(db: Connection, text: str, pieced: Mapping[str, dict[str, int]]) -> Seat:
    seat = json.decode(text, type=Seat)
    result, taught = seat.result, json.decode(text)["result"].get("taught", seat.result.matched)
    seen = {photo: photos.sighting(db, photo) for photo in result.photos if photos.has_evidence(db, photo)}
    likes = [like for sighting in seen.values() for card in sighting.evidence.cards for like in card.likeness]
    matched = {space: like.picture for space in taught for like in likes if like.giant == result.board[space]}
    relies_on, cards = tuple(sorted({like.picture for like in likes})), pieced.get(result.photo or "", result.cards)
    return replace(seat, result=replace(result, matched=matched, relies_on=relies_on, cards=cards))
