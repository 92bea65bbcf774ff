"""A label in the making. It is round 1 of a game, in a database of its own, so that it is corrected as any board is.

Its answers teach no Giant, and no lesson answers for it: a label is what a person said.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pixies.measuring.corners import Place, with_corners
from pixies.measuring.evaluation import compare, pair_up
from pixies.measuring.labels import Label, label_bytes, label_path, load_label
from pixies.pictures.photographed import Photographed, PhotographedTable
from pixies.play.derive import unanswered
from pixies.play.facts import Fact, Photo
from pixies.play.game import Game
from pixies.play.journal import NOBODY
from pixies.play.result import Result
from pixies.service import learnt
from pixies.service.boards import set_board
from pixies.service.games import begin, delete_game, unnamed_game
from pixies.service.reading_process import Job, Subject, reading_process
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import examples, games, label_progress, photos, tables
from pixies.storage.files import delete_file, not_saved, write_safely
from pixies.storage.folder import DataFolder, data_folder
from pixies.storage.inputs import fingerprint
from scoring.board import Board
from scoring.errors import BoardError, PixiesError
from scoring.game import MAX_PLAYERS
from vision.arrays import Floats
from vision.decoding_memory import MAX_MEMORY
from vision.errors import NoTableauError
from vision.load import photo_bytes


def drafts_folder(home: Path) -> DataFolder:
    return data_folder(home / label_progress.FOLDER)


def is_example(home: Path, photo: Path) -> bool:
    return photo.parent == (home / examples.FOLDER).resolve()


def read_for_label(
    home: Path, photo: Path, label: Label | None, models: Path | None
) -> tuple[list[Photographed], PhotographedTable | None]:
    """The tableaux that its label speaks of, or should, and the table if it is one. Raises `PhotoError`."""
    subject: Subject = "either" if label is None else "table" if label.is_table else "tableau"
    try:
        read = reading_process(models).read(Job(photo_bytes(photo), MAX_MEMORY, drafts_folder(home).path), subject)
    except NoTableauError:
        return [], None
    if read.table and (label or read.table.is_whole):
        return read.table.tableaux[:MAX_PLAYERS], read.table
    return [read.central], None


def draft_of(home: Path, photo: Path, models: Path | None) -> Game:
    """The one under way, or a new one: the photo's label if it has one, and else its reading."""
    folder, label_now = drafts_folder(home), fingerprint(label_path(photo))
    own = label_progress.load(home, photo.parent).photos[photo.name]
    with folder.database.transaction() as db:
        if draft := games.find(db, own.draft):
            journal = Scorekeeper(db, folder.path, NOBODY).journal
            subjects = [subject for seat in draft.seats for subject in (seat.id, seat.result.tableau)]
            if own.drafted_from == label_now or any(e.author != NOBODY for s in subjects for e in journal.of(s)):
                return draft
    draft = _begun(home, photo, models)
    _replace_draft(home, photo, draft.id, label_now)
    return draft


def _begun(home: Path, photo: Path, models: Path | None) -> Game:
    folder, label = drafts_folder(home), None
    with suppress(BoardError):
        label = load_label(photo)
    read, table = read_for_label(home, photo, label, models)
    labelled = label.boards if label else []
    pairs = pair_up(labelled, [own.tableau.board for own in read])
    pairs = [(own, found) for own, found in pairs if own is not None or not labelled]
    game = unnamed_game(max(MAX_PLAYERS, len(pairs)), flower_power=True, little_giants=True)
    with folder.change() as db:
        keeper = Scorekeeper(db, folder.path, NOBODY)
        if table:
            tables.add(db, table, False, None, 1)
        elif read:
            photos.add(db, read[0], False)
        given: dict[tuple[int, str], list[Fact]] = {
            (1, player): [Photo(read[found].id)]
            for player, (_, found) in zip(game.players, pairs, strict=False)
            if found is not None
        }
        game = begin(keeper, game, given)
        if table:
            tables.give_to(db, table.id, game.id)
        for seat, (own, _) in zip(game.round(1).values(), pairs, strict=False):
            if own is not None:
                set_board(keeper, seat, labelled[own])
        return games.get(db, game.id)


def _replace_draft(home: Path, photo: Path, draft: str | None, drafted_from: str = "") -> None:
    with label_progress.changing(home, photo.parent) as progress:
        own = progress.photos[photo.name]
        earlier, own.draft, own.drafted_from = own.draft, draft, drafted_from
    if earlier:
        with (folder := drafts_folder(home)).change() as db:
            delete_game(Scorekeeper(db, folder.path, NOBODY), earlier)


def misread(home: Path, result: Result) -> tuple[Board, list[str]]:
    """How its photo reads with no answers, and the spaces where that is wrong if the draft is right."""
    if not result.photo:
        return Board(), []
    with drafts_folder(home).database.transaction() as db:
        read = unanswered(photos.sighting(db, result.photo))
    return read.board, [wrong.space for wrong in compare(result.board, read.board, read.questions).wrong]


def says_the_same(label: Label | None, boards: Sequence[Board]) -> bool:
    labelled = label.boards if label else []
    pairs = pair_up(labelled, boards)
    return all(own is not None and found is not None and labelled[own] == boards[found] for own, found in pairs)


def confirm(home: Path, photo: Path, boards: Sequence[Board], label_seen: str, author: str) -> Path | None:
    """Makes the label say these boards; with none, the photo has no label. Returns the copy of one that was replaced.

    `label_seen` is the fingerprint of the label that the person was shown.
    """
    path, label, is_damaged, copy = label_path(photo), None, False, None
    if fingerprint(path) != label_seen:
        raise PixiesError(f"{path.name} changed meanwhile, and was left as it is; check it again.")
    with drafts_folder(home).database.transaction() as db:
        draft = games.get(db, label_progress.load(home, photo.parent).photos[photo.name].draft)
    if [seat.result.board for seat in draft.round(1).values() if seat.result.contents] != [*boards]:
        raise PixiesError("The board changed just before that click, so nothing was saved; check it, and save again.")
    try:
        label = load_label(photo)
    except BoardError:
        is_damaged = True
    if is_damaged or not says_the_same(label, boards):
        copy = _set_aside(home, path) if path.exists() else None
        followed = False
        if is_example(home, photo):
            with data_folder(home).change() as db:
                followed = learnt.correct_example(Scorekeeper(db, home, author), photo.stem, boards)
        if not followed:
            write_safely(path, label_bytes(boards, label)) if boards else delete_file(path)
    with label_progress.changing(home, photo.parent) as progress:
        progress.photos[photo.name].checked = fingerprint(path)
    _replace_draft(home, photo, None)
    return copy


def mark_corners(home: Path, photo: Path, place: Place, corners_xy: Floats | None, label_seen: str) -> None:
    """Makes the label say where one card lies, or no longer. A label that was checked stays so."""
    path, label = label_path(photo), load_label(photo)
    if not label or fingerprint(path) != label_seen:
        raise PixiesError(f"{path.name} changed meanwhile, and was left as it is; mark that card again.")
    write_safely(path, with_corners(label, place, corners_xy))
    with label_progress.changing(home, photo.parent) as progress:
        own = progress.photos[photo.name]
        own.checked = fingerprint(path) if own.checked == label_seen else own.checked


def _set_aside(home: Path, label: Path) -> Path:
    copy = home / label_progress.FOLDER / "replaced" / str(time.time_ns() // 10**6) / label.name
    try:
        write_safely(copy, label.read_bytes())
    except OSError as error:
        raise not_saved(copy, error.strerror) from None
    return copy


def remove_example(home: Path, photo: Path, author: str) -> None:
    with data_folder(home).change() as db:
        learnt.delete_example(Scorekeeper(db, home, author), name=photo.stem)
    delete_file(photo)  # one that was put there by hand may have no label, or another suffix
    _replace_draft(home, photo, None)
