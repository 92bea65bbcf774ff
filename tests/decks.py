"""A stand-in deck whose twins differ in one icon, laid out and played with."""

import io
import json
from functools import cache
from zipfile import ZIP_DEFLATED, ZipFile

import cv2
import numpy as np

from pixies.storage import gallery
from pixies.storage.files import home
from pixies.storage.folder import data_folder
from scoring.cards import GIANTS
from tests.helpers import board
from training.scenes.unseen_giants import UnseenGiantsDeck
from vision.load import encode_jpeg

_SHUFFLED = np.random.default_rng(1).permutation([*GIANTS]).tolist()
ROWS = (tuple(_SHUFFLED[:5]), tuple(_SHUFFLED[5:10]), tuple(_SHUFFLED[10:]))
TWINS = ("giant-column-red-validated", "giant-column-red-no-spirals")
PLAYED = board("red-1-s3", "blue-4", "red-5", "red-9", facedown="2", top2=TWINS[1], left2="giant-row-blue-color")
#: In pixels: a card, and the step from one to the next.
CARD_WH, PITCH_WH = (180, 251), (230, 300)


def face(content):
    return UnseenGiantsDeck().face(np.random.default_rng(0), content)


@cache
def laid_out(rows=ROWS):
    """Pixels, from straight above. None leaves a gap."""
    size_wh = np.multiply((max(map(len, rows)), len(rows)), PITCH_WH) + 200
    table = np.random.default_rng(0).normal((120, 85, 55), 3, (*size_wh[::-1], 3)).astype(np.uint8)
    for row, contents in enumerate(rows):
        for column, content in enumerate(contents):
            x, y = corner_of(row, column)
            if content:
                small = cv2.resize(face(content), CARD_WH, interpolation=cv2.INTER_AREA)
                table[y : y + CARD_WH[1], x : x + CARD_WH[0]] = small * 0.9
    return table


def corner_of(row, column):
    return np.multiply((column, row), PITCH_WH) + 125


def photo_of(rows=ROWS):
    return encode_jpeg(laid_out(rows))


def played(top2=TWINS[1]):
    """A photo of `PLAYED`."""
    board = PLAYED.place("top2", top2)
    spaces = ((None, None, "top2", None), (None, *"123"), ("left2", *"456"), (None, *"789"))
    return photo_of(tuple(tuple(board.contents.get(space) for space in row) for row in spaces))


@cache
def jpeg_of(content):
    return encode_jpeg(face(content))


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def deck_files(cards=GIANTS):
    return {"deck.json": json.dumps({"format": 1}), **{f"{card}.jpg": jpeg_of(card) for card in cards}}


def stored_gallery(folder=None):
    with data_folder(folder or home()).database.transaction() as db:
        return gallery.load(db, folder or home())


def naming():
    return stored_gallery().gallery


def answer_all(name, rows=ROWS):
    """`name` takes a picture and its Giant. Returns how many answers it took."""
    answers = 0
    while naming().unnamed:
        card, answers = naming().unnamed[0].picture, answers + 1
        name(card.id, rows[card.place[0] - 1][card.place[1] - 1])
    return answers
