"""A photo of the whole table: its outlines, and saying who sits where."""

from dataclasses import dataclass
from statistics import fmean

from pixies.page.screens.request import Screen, ScreenRequest
from pixies.play.game import Game
from pixies.storage import games, photos, results, tables
from pixies.storage.tables import TablePhoto
from scoring.round_score import score, shows_flower_power
from vision.decode.tableaux import decode

KNOWN_PLAYERS = 12
#: In the address, a tableau that is nobody's.
_NOBODY = "x"


@dataclass(frozen=True)
class Mark:
    """One tableau on the photo. `seat` is its player's number, and `entry_id` opens its board."""

    outline: list[list[float]]
    total: int | None
    provisional: bool
    player: str | None = None
    seat: int | None = None
    entry_id: str | None = None

    @property
    def middle(self) -> list[float]:
        """In percent, and far enough from the edge for its label."""
        return [
            min(86, max(14, round(100 * fmean((min(axis), max(axis)))))) for axis in zip(*self.outline, strict=True)
        ]


def seated_marks(table: TablePhoto, game: Game) -> list[Mark]:
    """A board that was moved to another player takes its outline along."""
    entries, marks = game.round(table.round_number).values(), []
    by_photo = {entry.sheet.photo_id: entry for entry in entries}
    retaken = {entry.id: entry for entry in entries if entry.sheet.photo_id not in table.photo_ids}
    for photo_id, entry_id, outline in zip(table.photo_ids, table.seated or (), table.outlines, strict=False):
        if entry := by_photo.get(photo_id) or retaken.get(entry_id or ""):
            seat = game.players.index(str(entry.player))
            marks.append(Mark(outline, entry.sheet.total, entry.sheet.provisional, entry.player, seat, entry.id))
    return marks


def seating(request: ScreenRequest) -> Screen:
    table = tables.get(request.db, request.address["table"])
    tableaux = decode([seen for photo_id in table.photo_ids if (seen := photos.sighting(request.db, photo_id))])
    game = games.get(request.db, table.game_id) if table.game_id else None
    flower_power = game.flower_power if game else any(shows_flower_power(own.board) for own in tableaux)
    proposed = bool(game and len(game.seats) == len(game.players) == len(tableaux) and "seats" not in request.address)
    seats = (
        []
        if game is None
        else _turned(game, request.number("turn"))
        if proposed
        else _chosen(request, game, len(tableaux))
    )
    marks = []
    for index, (own, outline) in enumerate(zip(tableaux, table.outlines, strict=True)):
        seat = index if game is None else seats[index] if index < len(seats) else None
        total = score(own.board, table.round_number, flower_power).total
        marks.append(
            Mark(outline, total, bool(own.questions), game.players[seat] if game and seat is not None else None, seat)
        )
    values = {"table": table, "marks": marks}
    if game is None:
        expansions = {"flower_power": flower_power, "little_giants": any(own.board.giants for own in tableaux)}
        return "new_game.html", {**values, **expansions, "known": results.careers(request.db, KNOWN_PLAYERS)}
    entries = list(game.round(table.round_number).values())
    seated = [None if seat is None else entries[seat] for seat in seats]
    return "seating.html", {
        **values,
        "game": game,
        "proposed": proposed,
        "turn": request.number("turn"),
        "seats": seats,
        "so_far": "".join(_NOBODY if seat is None else str(seat) for seat in seats),
        "NOBODY": _NOBODY,
        "replaced": [entry for entry in seated if entry and entry.sheet.total is not None],
        "missing": [entry.player for entry in entries if entry not in seated],
        "seating": {
            "seated": {f"tableau {index}": entry and entry.id for index, entry in enumerate(seated)},
            "seen": {entry.id: entry.revision for entry in entries},
        },
    }


def _turned(game: Game, turn: int) -> list[int | None]:
    return [game.players.index(game.seats[(turn + index) % len(game.seats)]) for index in range(len(game.seats))]


def _chosen(request: ScreenRequest, game: Game, count: int) -> list[int | None]:
    """The seats so far. The last player needs no tap, nor do the tableaux that are left once all are seated."""
    free = {str(seat): seat for seat in range(len(game.players))}
    seats = [free.pop(letter, None) for letter in request.address.get("seats", "")[:count]]
    if len(free) == 1 == count - len(seats) and count >= len(game.players):
        seats.append(free.popitem()[1])
    return seats if free else seats + [None] * (count - len(seats))
