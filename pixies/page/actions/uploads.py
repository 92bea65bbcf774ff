"""Photos and files. Each is read first, which is slow, and gives the action that stores it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import IO

from pixies.hosting.admission import Admission
from pixies.page.actions.registry import Actions, Reply
from pixies.page.markup import address
from pixies.pictures.photographed import Photographed, PhotographedTable
from pixies.pictures.reader import Job, Subject, reader_for
from pixies.play.game import Game
from pixies.play.game_export import game_to_json
from pixies.play.game_import import game_from_dict, is_game
from pixies.play.sheet import Sheet
from pixies.storage import entries, games, photos, tables
from pixies.storage.desk import Desk
from pixies.storage.inputs import HEAD_BYTES, is_board_file
from scoring.board import Board
from scoring.board_file import ScoredAs, board_from_dict, parse_json, scored_as_from_dict
from scoring.errors import PixiesError
from scoring.round_score import check_round
from scoring.text import Text
from vision.load import photo_bytes

actions = Actions()
Storing = Callable[[Desk], Reply]
_KEPT_ALONE = Text("Its game or board is no longer here, so this is kept as a single board.")


@dataclass(frozen=True)
class Upload:
    body: IO[bytes]
    admission: Admission
    models: Path | None


@dataclass(frozen=True)
class _Target:
    """An entry with the revision that was seen, or a game's round for a whole table, or neither."""

    board: str | None = None
    seen: int = 0
    game: str | None = None
    round_number: int = 1


@cache
def _sample() -> bytes:
    return files("pixies").joinpath("sample.jpg").read_bytes()


@actions.add
def try_sample(upload: Upload) -> Storing:
    return _read_photo(upload, _sample(), _Target())


@actions.add
def receive(
    upload: Upload, name: str, board: str | None = None, seen: int = 0, game: str | None = None, round: int = 1
) -> Storing:
    check_round(round)
    target = _Target(board, seen, game, round)
    try:
        data = upload.body.read()
        if not is_board_file(name, data[:HEAD_BYTES]):
            return _read_photo(upload, photo_bytes(data), target)
        value = parse_json(data)
        if is_game(value):
            return partial(_store_game, game_from_dict(value))
        return partial(_store_board, board_from_dict(value), scored_as_from_dict(value), target)
    except PixiesError as error:
        raise PixiesError(Text("{file}: {problem}", file=name[:80], problem=error.args[0])) from error


def _read_photo(upload: Upload, data: bytes, target: _Target) -> Storing:
    subject: Subject = "table" if target.game else "tableau" if target.board else "either"
    job = Job(data, upload.admission.max_pixels, upload.admission.folder.path, subject)
    central, table = reader_for(upload.models).read(job)
    # The sample's Giants are cartoons, and must not be taken for the real ones.
    return partial(_store_photo, central, table, data != _sample(), target)


def _store_photo(photo: Photographed, table: PhotographedTable | None, teaches: bool, to: _Target, desk: Desk) -> Reply:
    if table and to.game and games.exists(desk.db, to.game):
        return Reply(address(table=tables.add(desk.db, table, teaches, to.game, to.round_number)))
    photos.add(desk.db, photo, teaches)

    def photographed(sheet: Sheet) -> Sheet:
        # Only the first reading knows of the rest of the photo, and of lessons that could not be read.
        return replace(photos.sheet_with(desk.db, sheet, photo.id), warnings=photo.tableau.warnings)

    entry_id, reply = _place(desk, to, photographed)
    if table and table.is_whole:
        tables.add(desk.db, table, teaches, None, 1, entry_id)
    return reply


def _store_board(board: Board, asked: ScoredAs, to: _Target, desk: Desk) -> Reply:
    def loaded(sheet: Sheet) -> Sheet:
        flower_power = sheet.flower_power if asked.flower_power is None else asked.flower_power
        return replace(
            sheet.restarted(board), round_number=asked.round_number or sheet.round_number, flower_power=flower_power
        )

    if to.game:
        raise PixiesError(Text("A board file holds one player's cards; load it on that player's round."))
    return _place(desk, to, loaded)[1]


def _place(desk: Desk, to: _Target, fill: Callable[[Sheet], Sheet]) -> tuple[str, Reply]:
    if to.board and (entry := entries.find(desk.db, to.board)):
        desk.start({entry.id: (to.seen, fill(entry.sheet))})
        return entry.id, Reply(address(board=entry.id))
    entry_id = entries.create(desk.db, fill(Sheet()))
    return entry_id, Reply(address(board=entry_id), _KEPT_ALONE if to.board or to.game else None)


def _store_game(game: Game, desk: Desk) -> Reply:
    here = games.get(desk.db, game.id) if games.exists(desk.db, game.id) else None
    if here and game_to_json(game_from_dict(parse_json(game_to_json(here)))) == game_to_json(game):
        return Reply(address(game=game.id), Text("That game is already here."))
    return Reply(address(game=games.add_copy(desk.db, game)))
