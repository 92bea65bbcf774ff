"""The home screen, and those that lead off it."""

from pixies.hosting import limits
from pixies.page.screens.camera import camera_for
from pixies.page.screens.my_deck import my_deck
from pixies.page.screens.new_game import new_game
from pixies.page.screens.request import Screen, ScreenRequest
from pixies.service.actions import new_id
from pixies.service.undo_words import what_was_deleted
from pixies.storage import deleted, examples, games, history, looks, seats, tables

_RECENT, _PAGE, _CAREERS = 3, 10, 40


def home(request: ScreenRequest) -> Screen:
    # A game that was loaded from a file never displaces the one that was begun here.
    latest = (games.latest(request.db, loaded_too) for loaded_too in (False, True))
    playing = next((game for game in latest if game and game.current_round), None)
    recent = [own for own in history.summaries(request.db, _RECENT + 1) if not playing or own.id != playing.id]
    values = {
        "playing": playing,
        "camera": camera_for(request, playing),
        "games": recent[:_RECENT],
        "singles": seats.singles(request.db, _RECENT + 1),
        "waiting_tables": tables.without_players(request.db)[::-1],
        "shown_singles": _RECENT,
        "deleted": {own: what_was_deleted(games.players_of(request.db, own)) for own in deleted.lately(request.db)},
        "new_id": new_id(),
        "show": request.address.get("show"),
        "has_examples": "show" in request.address and examples.names(request.visitor.admission.folder.path),
        "DAYS_KEPT": limits.DAYS_KEPT,
    }
    return "home.html", values


def all_games(request: ScreenRequest) -> Screen:
    page = request.number("page")
    found = history.summaries(request.db, _PAGE + 1, page * _PAGE)
    careers = [career for career in history.careers(request.db, _CAREERS) if career.games]
    values = {"games": found[:_PAGE], "page": page, "more": len(found) > _PAGE, "view": "all"}
    values["looks"] = looks.of(request.db, (career.name for career in careers))
    return "history.html", {**values, "careers": sorted(careers, key=lambda career: -career.wins)}


def single_boards(request: ScreenRequest) -> Screen:
    page = request.number("page")
    found = seats.singles(request.db, _PAGE + 1, page * _PAGE)
    return "single_boards.html", {"singles": found[:_PAGE], "page": page, "more": len(found) > _PAGE, "view": "boards"}


def saved_examples(request: ScreenRequest) -> Screen:
    page, names = request.number("page"), examples.names(request.visitor.admission.folder.path)
    shown = {"names": names[page * _PAGE :][:_PAGE], "more": len(names) > (page + 1) * _PAGE}
    return "examples.html", {**shown, "page": page, "view": "examples"}


def for_the_workbench(request: ScreenRequest) -> Screen:
    return home(request) if request.visitor.admission.is_public else ("for_the_workbench.html", {})


VIEWS = {"new-game": new_game, "all": all_games, "boards": single_boards}
VIEWS |= {"deck": my_deck, "examples": saved_examples, "camera": for_the_workbench}
