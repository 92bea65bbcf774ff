"""The card faces that fine-tuning draws its scenes with."""

import io
import shutil
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from zipfile import ZipFile

from pixies.pictures.shown_cards import ShownCards
from pixies.storage import deck_file, gallery
from pixies.storage.files import home
from pixies.storage.folder import data_folder
from scoring.errors import PixiesError
from vision.matcher import CardPicture, Matcher
from vision.photo_files import photo_bytes


def gather_art(art: Path | None, photographed: Sequence[ShownCards], folder: Path) -> tuple[Path | None, Matcher]:
    """A folder for `--art`, and the same cards as recognition knows a deck.

    `photographed` cards count first, then the learnt deck's, then those in `art`.
    """
    with data_folder(home()).database.transaction() as db:
        learnt = gallery.load(db, home())
    if learnt.problems:
        raise PixiesError(learnt.problems[0])
    files = {card: art / name for name, card in deck_file.CONTENTS.items() if art and (art / name).exists()}
    if art and not files:
        raise PixiesError(f"{art} holds no card's picture, such as red-5.jpg.")
    jpegs = {card: photo_bytes(file) for card, file in files.items()} | learnt.known_jpegs
    jpegs |= {
        p.said: cards.jpegs[p.id] for cards in photographed for p in cards.shown.pictures if p.said and not p.flaw
    }
    rims = [cards.shown.rim for cards in photographed if cards.shown.rim is not None]
    rim = median(rims) if rims else learnt.gallery.rim
    if rim is None and art and (art / deck_file.MANIFEST).exists():
        rim = deck_file.rim_in((art / deck_file.MANIFEST).read_bytes())
    shutil.rmtree(folder, ignore_errors=True)
    ZipFile(io.BytesIO(deck_file.deck_file(jpegs, rim))).extractall(folder)
    return folder if jpegs else None, Matcher(
        tuple(CardPicture(f"{card}.jpg", card, jpeg) for card, jpeg in jpegs.items())
    )
