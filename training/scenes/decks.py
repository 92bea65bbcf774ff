"""Where a scene's card faces come from: the stand-in deck, a folder of art, or a mix of both."""

import zlib
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from pixies.storage import deck_file
from scoring.cards import CARDS, GIANTS
from scoring.errors import PixiesError
from scoring.spaces import FACEDOWN
from training.scenes.chance import Rng, between, pick
from training.scenes.faces import giant_face, numbered_face, with_border, with_clean_edge
from training.scenes.glyphs import cut_glyphs, drawn_glyphs
from training.scenes.pictures import FACE_WH, back_picture, backdrop, creature_picture, dyed, with_subject
from vision.arrays import Pixels
from vision.load import load_photo

_TELLING_DYE = 0.6


def rng_for(name: str) -> Rng:
    return np.random.default_rng(zlib.crc32(name.encode()))


@cache
def _stand_in(content: str) -> Pixels:
    if content == FACEDOWN:
        return with_border(back_picture())
    card = CARDS[content]
    rng = rng_for(f"{card.colors}{card.number}")  # as in the real deck, these share a picture
    return numbered_face(rng, card, creature_picture(rng, card.colors), drawn_glyphs())


class StandInDeck:
    """Drawn wholly by this project, so its images may be committed."""

    #: How far the cards reach beyond the digital art's border, where that has been measured.
    rim: float | None = None
    #: How often a Giant has its own picture, if there is one. Training mixes in others, to keep its mind open.
    own_giants: float = 1

    def face(self, rng: Rng, content: str) -> Pixels:
        if content not in GIANTS:
            return _stand_in(content)
        colors = GIANTS[content].colors
        return giant_face(rng, colors, creature_picture(rng, colors, rng.uniform(1, 2)), drawn_glyphs())


class ArtDeck(StandInDeck):
    """Faces from a folder of `<card id>.jpg` and `back.jpg`, such as an unpacked deck file.

    Stand-ins fill in for the cards that it lacks. A Giant's has an enlarged part of a face as its picture.
    """

    def __init__(self, folder: Path) -> None:
        files = {content: folder / name for name, content in deck_file.CONTENTS.items() if (folder / name).exists()}
        if not files:
            raise PixiesError(f"{folder} holds no card's picture, such as red-5.jpg.")
        self._faces = {content: _stand_in(content) for content in (*CARDS, FACEDOWN) if content not in files}
        for content, file in files.items():
            self._faces[content] = cv2.resize(load_photo(file, min_side=1), FACE_WH, interpolation=cv2.INTER_AREA)
        if (manifest := folder / deck_file.MANIFEST).exists():  # cut from photos, with bits of the table
            self._faces = {content: with_clean_edge(face) for content, face in self._faces.items()}
            self.rim = deck_file.rim_in(manifest.read_bytes())
        self._glyphs = cut_glyphs(self._faces)

    def face(self, rng: Rng, content: str) -> Pixels:
        if content not in GIANTS or (content in self._faces and rng.random() < self.own_giants):
            return self._faces[content]
        if rng.random() < 0.2:
            return super().face(rng, content)
        colors = GIANTS[content].colors
        picture = self._picture(rng, colors)
        if rng.random() < 0.6:
            subject = self._picture(rng, pick(rng, list(CARDS.values())).colors)
            picture = with_subject(rng, picture, subject)
        return giant_face(rng, colors, picture, pick(rng, [self._glyphs] * 3 + [drawn_glyphs()]))

    def lacks_giant(self, content: str) -> bool:
        return content in GIANTS and content not in self._faces

    def dyed_giant(self, rng: Rng, content: str, texture: Pixels) -> Pixels:
        """A picture of anything. Where its dye is too faint to tell the colour by, a badge does."""
        colors, side = GIANTS[content].colors, between(rng, 100, min(texture.shape[:2]))
        subject = self._picture(rng, pick(rng, list(CARDS.values())).colors)
        picture = cv2.resize(texture[:side, : side * 3 // 4], FACE_WH) if rng.random() < 0.5 else subject
        picture = with_subject(rng, picture, subject) if rng.random() < 0.5 else picture
        strength = rng.uniform(0, 1)
        picture = dyed(rng, picture, pick(rng, [backdrop(rng, colors), self._picture(rng, colors)]), strength)
        return giant_face(rng, colors, picture, self._glyphs, badged=strength < _TELLING_DYE)

    def remixed_face(self, rng: Rng, content: str) -> Pixels:
        """A card's symbols on another picture, so that the reader must look at the symbols."""
        if content not in CARDS:
            return self.face(rng, content)
        card = CARDS[content]
        picture = self._picture(rng, card.colors) if rng.random() < 0.85 else creature_picture(rng, card.colors)
        return numbered_face(rng, card, picture, pick(rng, [self._glyphs] * 4 + [drawn_glyphs()]))

    def _picture(self, rng: Rng, colors: tuple[str, ...]) -> Pixels:
        """The part of some face between its number and its badges, enlarged."""
        face = self._faces[pick(rng, [card.id for card in CARDS.values() if card.colors == colors])]
        height = between(rng, 150, 208)
        width = between(rng, height * 0.68, height * 0.95)
        left, top = between(rng, 22, 276 - width), between(rng, 148, 356 - height)
        return cv2.resize(face[top : top + height, left : left + width][:, :: pick(rng, [1, -1])], FACE_WH)
