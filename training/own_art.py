"""The card faces that fine-tuning draws its scenes with."""

import io
import shutil
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from zipfile import ZipFile

from pixies.pictures.shown_cards import ShownCards
from pixies.storage import deck as stored
from pixies.storage import deck_file
from pixies.storage.files import home
from scoring.errors import PixiesError
from vision.deck import Deck, Face
from vision.load import photo_bytes


def gather_art(art: Path | None, photographed: Sequence[ShownCards], folder: Path) -> tuple[Path | None, Deck]:
    """A folder for `--art`, and the same cards as recognition knows a deck.

    `photographed` cards count first, then the learnt deck's, then those in `art`.
    """
    learnt = stored.load(home())
    if learnt.problem:
        raise learnt.problem
    files = {card: art / name for name, card in deck_file.CONTENTS.items() if art and (art / name).exists()}
    if art and not files:
        raise PixiesError(f"{art} holds no card's picture, such as red-5.jpg.")
    jpegs = {card: photo_bytes(file) for card, file in files.items()} | learnt.known_jpegs()
    jpegs |= {card.name: card.jpeg for own in photographed for card in own.cards if card.name and not card.flaw}
    rims = [own.rim for own in photographed if own.rim is not None]
    rim = median(rims) if rims else learnt.state.rim
    if rim is None and art and (art / deck_file.MANIFEST).exists():
        rim = deck_file.rim_in((art / deck_file.MANIFEST).read_bytes())
    shutil.rmtree(folder, ignore_errors=True)
    ZipFile(io.BytesIO(deck_file.deck_file(jpegs, rim))).extractall(folder)
    return folder if jpegs else None, Deck({card: Face(card, jpeg) for card, jpeg in jpegs.items()}, rim)
