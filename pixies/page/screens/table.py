"""A photo of the whole table: its outlines, and saying who sits where."""

from dataclasses import dataclass
from itertools import zip_longest
from statistics import fmean

from pixies.page.screens.request import Screen, ScreenRequest
from pixies.play.derive_game import successors
from pixies.play.facts import TableSeated
from pixies.play.game import Game, expansions_shown
from pixies.service.tables import tableaux_in
from pixies.storage import games, history, photos, tables
from pixies.storage.tables import TablePhoto
from scoring.round_score import ROUNDS, score
from vision.decode.tableaux import decode

KNOWN_PLAYERS = 12
#: In the address, a tableau that is nobody's.
_NOBODY = "x"


@dataclass(frozen=True)
class Mark:
    """One tableau on the photo. `seat_id` opens its board."""

    outline: list[list[float]]
    total: int | None
    provisional: bool
    player: str | None = None
    player_index: int | None = None
    seat_id: str | None = None

    @property
    def middle(self) -> list[float]:
        """In percent, and far enough from the edge for its label."""
        return [
            min(86, max(14, round(100 * fmean((min(axis), max(axis)))))) for axis in zip(*self.outline, strict=True)
        ]


def seated_marks(table: TablePhoto, seated: TableSeated, game: Game) -> list[Mark]:
    """A board that was moved to another player takes its outline along."""
    return [
        Mark(outline, seat.result.total, seat.result.provisional, seat.player, game.players.index(seat.player), seat.id)
        for outline, seat in zip(table.outlines, map(game.seat_of, seated.tableaux), strict=True)
        if seat and seat.round_number == seated.round_number
    ]


def as_seated(seated: TableSeated, game: Game) -> str:
    """For the address."""
    return "".join(str(game.players.index(s.player)) if s else _NOBODY for s in map(game.seat_of, seated.tableaux))


def seating(request: ScreenRequest) -> Screen:
    db, table = request.db, tables.get(request.db, request.address["table"])
    read, game = decode([photos.sighting(db, photo) for photo in table.photo_ids]), games.find(db, table.game_id)
    if game is None:
        expansions = expansions_shown([own.board for own in read])
        marks = [
            Mark(outline, score(own.board, table.round, expansions["flower_power"]).total, bool(own.questions), None, n)
            for n, (own, outline) in enumerate(zip(read, table.outlines, strict=True))
        ]
        return "new_game.html", {
            "table": table,
            "marks": marks,
            "known": history.careers(db, KNOWN_PLAYERS),
            **expansions,
        }
    seated_in = next((own.round_number for own in game.tables if own.table == table.id), None)
    number = request.number("round") if request.number("round") in ROUNDS else seated_in or table.round
    proposed = len(game.clockwise) == len(game.players) == len(read) and "seats" not in request.address
    chosen = _turned(game, request.number("turn")) if proposed else _chosen(request, game, len(read))
    tableaux = successors(request.journal, game, number, tableaux_in(db, request.journal, table, game, number))
    marks, seats = [], list(game.round(number).values())
    for own, outline, tableau, index in zip_longest(read, table.outlines, tableaux, chosen):
        total: int | None = score(own.board, number, game.flower_power).total
        provisional = bool(own.questions)
        if tableau and (holder := game.seat_of(tableau)):  # with the answers that it has had
            result = holder.result.under(seats[0].result.rules)
            total, provisional = result.total, result.provisional
        marks.append(Mark(outline, total, provisional, None if index is None else game.players[index], index))
    seated = [None if index is None else seats[index] for index in chosen]
    return "seating.html", {
        "table": table,
        "marks": marks,
        "game": game,
        "number": number,
        "is_seated": bool(seated_in),
        "proposed": proposed,
        "turn": request.number("turn"),
        "seats": chosen,
        "so_far": "".join(_NOBODY if index is None else str(index) for index in chosen),
        "NOBODY": _NOBODY,
        "replaced": [s for s in seated if s and s.result.total is not None and s.result.tableau not in tableaux],
        "missing": [seat.player for seat in seats if seat not in seated],
        "seated": {f"tableau {index}": seat and seat.id for index, seat in enumerate(seated)},
    }


def _turned(game: Game, turn: int) -> list[int | None]:
    count = len(game.clockwise)
    return [game.players.index(game.clockwise[(turn + index) % count]) for index in range(count)]


def _chosen(request: ScreenRequest, game: Game, count: int) -> list[int | None]:
    """The seats so far. The last player needs no tap, nor do the tableaux that are left once all are seated."""
    free = {str(seat): seat for seat in range(len(game.players))}
    seats = [free.pop(letter, None) for letter in request.address.get("seats", "")[:count]]
    if len(free) == 1 == count - len(seats) and count >= len(game.players):
        seats.append(free.popitem()[1])
    return seats if free else seats + [None] * (count - len(seats))
