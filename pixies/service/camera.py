"""The one action behind every button that takes a photo or loads a board or a game."""

from functools import partial
from importlib.resources import files

from pixies.play.board_files import written_from_dict
from pixies.service.actions import Actions, Key, RoundNumber, Seen
from pixies.service.loading_games import store_game
from pixies.service.my_deck import if_giants_laid_out
from pixies.service.placing import Target, place_board_file, place_close_up, place_photo
from pixies.service.reading_process import Subject, reading_process
from pixies.service.stand_ins import is_a_stand_in
from pixies.service.uploads import Storing, Upload, naming_the_file
from pixies.storage.game_import import game_from_dict, is_game
from pixies.storage.inputs import HEAD_BYTES, is_board_file
from scoring.board_file import parse_json, scored_as_from_dict
from scoring.errors import PixiesError
from scoring.spaces import SPACES
from scoring.text import Text
from vision.errors import NoTableauError

#: These actions take a file.
upload_actions = Actions()
_A_ZIP = Text("This is a ZIP file. Load a deck on My deck, and a downloaded archive with Restore an archive.")


@upload_actions.add
def photograph(
    upload: Upload,
    name: str,
    game: str | None = None,
    round: RoundNumber | None = None,
    turn: str | None = None,
    board: str | None = None,
    seen: Seen = 0,
    closer: bool = False,
    space: Key | None = None,
) -> Storing:
    """Reads a photo, a board file or a game's export. `Target` explains the arguments that say what it is for."""
    to, data = Target(game, round, turn, board, seen, closer, space), upload.body.read()
    with naming_the_file(name):
        if data.startswith(b"PK") and name.lower().endswith(".zip"):
            raise PixiesError(_A_ZIP)
        if not is_board_file(name, data[:HEAD_BYTES]):
            return _read_photo(upload, data, to)
        if is_game(value := parse_json(data)):
            return partial(store_game, game_from_dict(value))
        written = written_from_dict(value)
        if round:
            raise PixiesError(Text("A board file holds one player's cards; load it on that player's round."))
        return partial(place_board_file, written, scored_as_from_dict(value), to)


@upload_actions.add
def try_sample(upload: Upload) -> Storing:
    return _read_photo(upload, files("pixies").joinpath("sample.jpg").read_bytes(), Target())


def _read_photo(upload: Upload, photo: bytes, to: Target) -> Storing:
    reader, job = reading_process(upload.models), upload.job(photo)
    subject: Subject = "table" if to.round_number else "tableau" if to.board and not to.is_closer else "either"
    try:
        return partial(place_photo, reader.read(job, subject), not is_a_stand_in(photo), to)
    except NoTableauError:
        if to.space in SPACES:
            return partial(place_close_up, reader.read_one_card(job, to.space), to)
        if to.is_closer:
            message = Text("This photo shows too little of the board. Take all its cards, from above.")
            raise PixiesError(message) from None
        if not (to.board or to.round_number) and (learning := if_giants_laid_out(upload, photo, to.game)):
            return learning
        raise
