"""One round: its questions, one at a time, and then its totals."""

from pixies.page.screens.asking import asking
from pixies.page.screens.camera import camera_for
from pixies.page.screens.my_deck import offers_deck
from pixies.page.screens.request import Screen, ScreenRequest
from pixies.page.screens.seating import as_seated
from pixies.page.screens.shown_board import ShownBoard
from pixies.page.screens.table_photo import shown_table
from pixies.play.asks import asks_of_round
from pixies.play.warnings import LEFT_OVER, MANY_LEFT_OVER
from pixies.service.tables import waiting_table
from pixies.service.undo import last_in_round
from pixies.storage import games
from scoring.spaces import SPACES


def one_round(request: ScreenRequest) -> Screen:
    game, number = games.get(request.db, request.address["game"]), request.number("round")
    boards = {seat.id: ShownBoard(request.db, seat) for seat in game.round(number).values()}
    table, seated = shown_table(request.db, game, number), game.table_of(number)
    picking = request.address.get("pick") if request.address.get("pick") in SPACES else None
    return "round.html", {
        "game": game,
        "number": number,
        "boards": boards,
        "asking": asking(request, asks_of_round(game, number)),
        "camera": camera_for(request, game),
        "table": table,
        "seats": as_seated(seated, game) if seated else "",
        "missed": table and table.photo.left_over >= MANY_LEFT_OVER and game.unscored(number) and LEFT_OVER,
        "waiting_table": waiting_table(request.db, request.journal, game),
        "undoing": request.undoing(last_in_round(request.journal, game, number, request.visitor.author)),
        "picking": picking,
        "own_faces": request.own_faces(),
        "offers_deck": offers_deck(request, game)
        and any(q.between_twins for own in boards.values() for q in own.result.questions),
        "picking_for": boards.get(request.address.get("of", "")),
    }
