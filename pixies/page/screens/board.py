"""One board, with whichever of its dialogs the address opens."""

from itertools import pairwise

from pixies.page.screens.next_step import next_step
from pixies.page.screens.remedies import flips
from pixies.page.screens.request import Screen, ScreenRequest
from pixies.page.screens.shown_board import ShownBoard
from pixies.play.game import Entry
from pixies.play.sheet import Sheet
from pixies.play.typed import PARTS
from pixies.storage import entries, games, results, tables
from pixies.storage.files import GoneError
from pixies.storage.steps import History
from scoring.spaces import GRID_SPACES, SPACES

#: A single board can be brought into one of so many latest games.
_RECENT_GAMES = 3


def board(request: ScreenRequest) -> Screen:
    db, author, by_hand = request.db, request.visitor.author, "hand" in request.address
    stored = entries.find(db, request.address["board"])
    if stored is None and not by_hand:
        raise GoneError
    entry = stored or Entry(request.address["board"], "", None, None, 0, Sheet())
    game = games.get(db, entry.game_id) if entry.game_id else None
    history, show = stored and History(db, stored), request.address.get("show")
    picking = request.address.get("pick") if request.address.get("pick") in SPACES else None
    destinations = [game] if game else []
    if show == "move" and not game:
        destinations = [games.get(db, summary.id) for summary in results.summaries(db, _RECENT_GAMES)]
    values = {
        "shown": ShownBoard(db, entry),
        "game": game,
        "is_new": stored is None,
        "by_hand": by_hand,
        "show": show,
        "picking": picking,
        "then_pick": dict(pairwise(GRID_SPACES)).get(picking or "") if by_hand else None,
        "can_undo": history and history.to_undo(author),
        "can_redo": history and history.to_redo(author),
        "next": game and next_step(game, entry),
        "table": tables.behind(db, entry.id),
        "destinations": destinations,
        "is_example": show == "menu" and request.visitor.admission.folder.examples.label_of(entry.sheet),
        "flips": flips,
        "PARTS": PARTS,
    }
    return "no_board.html" if game and not (entry.sheet.score or by_hand) else "board.html", values
