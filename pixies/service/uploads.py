"""Photos and files. Each is read first, which is slow, and gives the action that stores it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import IO, Any, Literal, get_args

from msgspec.structs import replace

from pixies.play.board_files import written_from_dict
from pixies.play.conflicts import ConflictError
from pixies.play.facts import Fact, FromFile, Photo, Rule, Setting, Statements
from pixies.play.game import Game
from pixies.play.game_export import game_to_json
from pixies.play.game_import import GameFile, game_from_dict, is_game
from pixies.play.journal import NOBODY
from pixies.service.actions import Actions, Reply, Seen, new_id
from pixies.service.boards import new_single, start_afresh
from pixies.service.games import begin, delete_game
from pixies.service.reading_process import Job, Read, Subject, reading_process
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.stand_ins import is_a_stand_in
from pixies.service.tables import is_retake
from pixies.service.worker import WorkerError
from pixies.storage import deleted, entries, games, photos, seats, tables
from pixies.storage.inputs import HEAD_BYTES, is_board_file
from scoring.board_file import parse_json, scored_as_from_dict
from scoring.errors import PixiesError
from scoring.round_score import ROUNDS
from scoring.text import Text
from vision.photo_files import photo_bytes

actions = Actions()
Storing = Callable[[Scorekeeper], Reply]
_A_ZIP = Text("This is a ZIP file. Load a deck on My deck, and a downloaded archive with Restore an archive.")
_OTHER_TOTALS = Text(
    "Totals come from the boards, so the file's other totals were not used. To change one, mend its board."
)
_KEPT_ALONE = Text("Its game or board is no longer here, so this is kept as a single board.")


@dataclass(frozen=True)
class Upload:
    body: IO[bytes]
    home: Path
    max_memory: int
    models: Path | None


@dataclass(frozen=True)
class Target:
    """A seat with the revision that was seen, or a game's round for a whole table, or neither."""

    board: str | None = None
    seen: int = 0
    game: str | None = None
    round_number: int = 1


@cache
def _sample() -> bytes:
    return files("pixies").joinpath("sample.jpg").read_bytes()


@actions.add
def try_sample(upload: Upload) -> Storing:
    return partial(store_photo, _read_photo(upload, _sample(), "either"), False, Target())


@actions.add
def receive(
    upload: Upload,
    name: str,
    board: str | None = None,
    seen: Seen = 0,
    game: str | None = None,
    round: Literal[1, 2, 3] = 1,
) -> Storing:
    """For one place, whatever it shows."""
    to = Target(board, seen, game, round)
    subject: Subject = "table" if game else "tableau" if board else "either"
    return read_file(upload, name, to, subject, lambda read, teaches, keeper: store_photo(read, teaches, to, keeper))


def read_file(
    upload: Upload, name: str, to: Target, subject: Subject, store: Callable[[Read, bool, Scorekeeper], Reply]
) -> Storing:
    """A board file goes `to` its place. A photo goes to `store`, with whether it teaches."""
    with naming_the_file(name):
        data = upload.body.read()
        if data.startswith(b"PK") and name.lower().endswith(".zip"):
            raise PixiesError(_A_ZIP)
        if not is_board_file(name, data[:HEAD_BYTES]):
            return partial(store, _read_photo(upload, photo_bytes(data), subject), not is_a_stand_in(data))
        value = parse_json(data)
        return partial(store_game, game_from_dict(value)) if is_game(value) else _read_board(value, to)


@contextmanager
def naming_the_file(name: str) -> Iterator[None]:
    try:
        yield
    except WorkerError:
        raise
    except PixiesError as error:
        raise PixiesError(Text("{file}: {problem}", file=name[:80], problem=error.args[0])) from error


def _read_photo(upload: Upload, data: bytes, subject: Subject) -> Read:
    return reading_process(upload.models).read(Job(data, upload.max_memory, upload.home), subject)


def store_photo(read: Read, teaches: bool, to: Target, keeper: Scorekeeper) -> Reply:
    db, photo, table = keeper.db, read.central, read.table
    if table and games.exists(db, to.game):
        tables.add(db, table, teaches, to.game, to.round_number)
        return Reply({"table": table.id})
    if table and table.is_whole:
        tables.add(db, table, teaches, None, 1)
    else:
        photos.add(db, photo, teaches)
    seat = seats.find(db, to.board) if to.board else None
    if seat and is_retake(db, photo.id, seat.result.photos):
        keeper.record([(seat.result.tableau, Photo(photo.id, read.warnings))], to.seen)
        return Reply({"board": seat.id})
    seat_id, reply = _place(photo.id, Photo(photo.id, read.warnings), [], to, keeper)
    if table:
        tables.give_to(db, table.id, None, seat_id)
    return reply


def _read_board(value: Any, to: Target) -> Storing:
    written, asked = written_from_dict(value), scored_as_from_dict(value)
    if to.game:
        raise PixiesError(Text("A board file holds one player's cards; load it on that player's round."))
    settings = [Setting(rule, getattr(asked, rule)) for rule in get_args(Rule)]
    return lambda keeper: _place(new_id(), written, [own for own in settings if own.value is not None], to, keeper)[1]


def _place(tableau: str, source: Fact, settings: list[Setting], to: Target, keeper: Scorekeeper) -> tuple[str, Reply]:
    seat = seats.find(keeper.db, to.board) if to.board else None
    seat_id = seat.id if seat else new_id()
    said: Statements = [(tableau, source), *((seat_id, own) for own in settings if not (seat and seat.game_id))]
    start_afresh(keeper, seat, to.seen, tableau, said) if seat else new_single(keeper, seat_id, tableau, said)
    return seat_id, Reply({"board": seat_id}, _KEPT_ALONE if not seat and (to.board or to.game) else None)


def keeping_the_name(storing: Storing, name: str) -> Storing:
    """A new single board is then listed by its file's name."""

    def store(keeper: Scorekeeper) -> Reply:
        reply = storing(keeper)
        seat = seats.find(keeper.db, str((reply.go or {}).get("board")))
        if seat and not seat.game_id:
            keeper.note([(seat.id, FromFile(name))], author=NOBODY)
        return reply

    return store


def store_game(file: GameFile, keeper: Scorekeeper) -> Reply:
    game = file.game
    deleted.for_good(keeper.db, [game.id])
    if here := games.find(keeper.db, game.id):
        stored = _as_a_file(here)
        if stored.scores == file.scores and file.has_the_dates_of(stored):
            said = Text("That game is already here.") if file.has_the_totals_of(stored) else _OTHER_TOTALS
            return Reply({"game": game.id}, said)
        if not keeper.overrule:
            message = Text(
                "This game is here already, with other scores, players or dates. "
                "The file would replace it and its photos."
            )
            raise ConflictError(message, Text("Keep the one here"), Text("Use the file"))
        delete_game(keeper, game.id)
        deleted.for_good(keeper.db, [game.id])
    elif not re.fullmatch("[0-9a-f]{12}", game.id) or entries.about(keeper.db, game.id):
        game = replace(game, id=new_id())
    is_complete = all(file.tableaux.get((number, player)) for number in ROUNDS for player in game.players)
    ended = game.ended or (game.created if is_complete else None)
    begun = begin(keeper, replace(game, dismissed=(), ended=ended), file.tableaux)
    if game.dismissed:
        keeper.record([(game.id, fact) for key in dict.fromkeys(game.dismissed) for fact in begun.dismissing(key)])
    return Reply({"game": game.id}, None if file.has_the_totals_of(_as_a_file(begun)) else _OTHER_TOTALS)


def _as_a_file(game: Game) -> GameFile:
    return game_from_dict(parse_json(game_to_json(game)))
