"""One board, with whichever of its dialogs the address opens."""

from functools import partial
from itertools import pairwise

from pixies.play.asks import Look, asks_at, asks_of_round
from pixies.play.derive_game import results_of
from pixies.play.game import Game, Seat, counts_key
from pixies.play.result import Result
from pixies.play.steps import Reach
from pixies.play.typed import PARTS
from pixies.service.undo import earlier_tableaux
from pixies.service.unplaced import waits_for
from pixies.storage import games, history, photos, seats, tables
from pixies.storage.files import GoneError
from pixies.views.screens.asking import asking
from pixies.views.screens.camera import camera_for
from pixies.views.screens.shown_board import ShownBoard
from pixies.views.screens.visit import Screen, Visit
from pixies.views.screens.whose import whose
from scoring.spaces import GRID_SPACES, SPACES

#: A single board can be moved into one of this many latest games.
_RECENT_GAMES = 3
_EARLIER_VERSIONS = 8


def board(visit: Visit) -> Screen:
    db, by_hand = visit.db, "hand" in visit.address
    stored = seats.find(db, visit.address["board"])
    if stored is None and not by_hand:
        raise GoneError
    seat = stored or Seat(visit.address["board"], "", Result(""))
    game = games.get(db, seat.game_id) if seat.game_id else None
    journal, show = visit.journal, visit.address.get("show")
    if stored and (taken_for := waits_for(db, journal, seat)):
        return whose(visit, seat, taken_for)
    picking = visit.address.get("pick") if visit.address.get("pick") in SPACES else None
    destinations = [game] if game else []
    if show == "move" and not game:
        destinations = [games.get(db, summary.id) for summary in history.summaries(db, _RECENT_GAMES)]
    boards = {other.id: ShownBoard(db, other) for other in (game.round(seat.round_number).values() if game else [seat])}
    asks = asks_at(seat, game)
    if game and game.unscored(seat.round_number):  # the camera comes first, as the next board may vouch for this one
        asks = [ask for ask in asks if not (isinstance(ask, Look) and ask.is_of_the_unseen)]
    values = {
        "shown": boards[seat.id],
        "boards": boards,
        "asking": asking(visit, asks),
        "asked_in_round": game and len(asks_of_round(game, seat.round_number)),
        "game": game,
        "is_new": stored is None,
        "by_hand": by_hand,
        "show": show,
        "picking": picking,
        "own_faces": visit.own_faces(),
        "then_pick": dict(pairwise(GRID_SPACES)).get(picking or "") if by_hand else None,
        "undoing": stored and visit.undoing(Reach(seat.id)),
        "can_redo": stored and visit.can_redo(Reach(seat.id)),
        "camera": camera_for(visit, game),
        "table": tables.behind(db, seat.id),
        "destinations": destinations,
        "is_example": any(photos.example(db, photo) for photo in seat.result.photos),
        "can_be_example": photos.can_be_an_example(db, seat.result.photo),
        "earlier": _earlier(visit, seat, game) if stored and show in ("menu", "earlier") else [],
        "PARTS": PARTS,
    }
    return "no_board.html" if game and not (seat.result.score or by_hand) else "board.html", values


def _earlier(visit: Visit, seat: Seat, game: Game | None) -> list[Result]:
    """Gives the seat's earlier boards, each as it would be scored if it were brought back."""
    others = (
        [other.result.tableau for other in game.round(seat.round_number).values() if other.id != seat.id]
        if game
        else []
    )
    equal_counts = not game or counts_key(seat.round_number) not in game.dismissed
    tableaux = earlier_tableaux(visit.db, visit.journal, seat)[:_EARLIER_VERSIONS]
    derive = partial(results_of, visit.journal, photos.sightings(visit.db), equal_counts=equal_counts)
    results = (derive([tableau, *others])[0].under(seat.result.rules) for tableau in tableaux)
    return [result for result in results if result.total is not None]
