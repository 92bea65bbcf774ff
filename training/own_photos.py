"""Gives each card of an owner's labelled photos its corners, as training needs them."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pixies.measuring.corners import located
from pixies.measuring.labels import Label, load_label
from pixies.pictures.rows_label import checked_rows, labelled
from pixies.pictures.shown_cards import ShownCards
from pixies.storage.files import write_safely
from pixies.storage.inputs import photos_in
from pixies.words.terminal import warn
from scoring.board import Board
from scoring.board_file import board_to_dict
from scoring.errors import PixiesError
from training.labelled import UNLABELLED
from vision.arrays import Floats, overlap
from vision.load import encode_jpeg
from vision.networks import Networks
from vision.perceive.cards import seeming_tops
from vision.pipeline import read_laid_out
from vision.rectify import Photo

#: A detected card of which so much lies in a labelled one's outline is that card.
_SAME_CARD = 0.5


@dataclass
class OwnPhotos:
    """`tableaux` gives training's label for each photo of play. Photos of cards `laid_out` also give the `deck`."""

    tableaux: dict[Path, Path] = field(default_factory=dict)
    laid_out: list[Path] = field(default_factory=list)
    deck: list[ShownCards] = field(default_factory=list)


def prepare(folder: Path, work: Path, networks: Networks) -> OwnPhotos:
    """Writes a copy of each usable photo into `work`, and says why any other is not."""
    prepared = OwnPhotos()
    for index, photo in enumerate(tqdm(photos_in(folder), desc="Reading the photos", disable=None, leave=False)):
        copy = work / f"{index:05}.json"
        try:
            if (label := load_label(photo)) is None:
                raise PixiesError("It has no label beside it.")
            if label.boards:
                _write_tableaux(photo, label, copy, networks)
                prepared.tableaux[photo] = copy
            else:
                prepared.deck.append(_write_laid_out(photo, label, copy, networks))
                prepared.laid_out.append(copy)
        except PixiesError as error:
            warn(f"Skipped {photo}: {error}")
    return prepared


def _write_tableaux(path: Path, label: Label, copy: Path, networks: Networks) -> None:
    found = located(path, label, networks)
    if not found.corners:
        raise PixiesError("None of its cards was found; mark their corners on the workbench's Label screen.")
    if found.missing:
        spaces = ", ".join(space for _, space in found.missing)
        warn(f"{path}: no card was found on {spaces}. Mark their corners to teach the detector.")
    cards = [_card(label.boards[player][space], xy, space, player) for (player, space), xy in found.corners.items()]
    cards += [
        _card(UNLABELLED, card.corners_xy)
        for card in seeming_tops(found.evidence.cards)
        if card.detected > 0 and all(overlap(card.corners_xy, xy) < _SAME_CARD for xy in found.corners.values())
    ]
    boards = [board_to_dict(board) for board in label.boards]
    value = {"tableaux": boards} if label.is_table else boards[0]
    _write(copy, found.photo, {**value, "cards": cards, "all_placed": not found.missing})


def _write_laid_out(path: Path, label: Label, copy: Path, networks: Networks) -> ShownCards:
    rows = checked_rows(label.rows)
    laid, photo = read_laid_out(path, networks)
    laid, names = labelled(laid, rows)
    cards = [_card(names.get(card, UNLABELLED), card.seen.corners_xy) for card in laid.cards]
    _write(copy, photo, {**board_to_dict(Board()), "cards": cards, "all_placed": len(cards) >= sum(map(len, rows))})
    return ShownCards.of(laid, names)


def _card(content: str, corners_xy: Floats, space: str | None = None, player: int = 0) -> dict[str, Any]:
    return {"content": content, "space": space, "player": player, "lower": False, "corners": corners_xy.tolist()}


def _write(label: Path, photo: Photo, value: dict[str, Any]) -> None:
    write_safely(label, json.dumps(value).encode())
    write_safely(label.with_suffix(".jpg"), encode_jpeg(photo.pixels, 95))
