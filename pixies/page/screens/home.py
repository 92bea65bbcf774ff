"""The home screen, and those that lead off it."""

from pathlib import Path

from pixies.hosting import limits
from pixies.page.screens.camera import camera_for
from pixies.page.screens.deck import my_deck
from pixies.page.screens.new_game import new_game
from pixies.page.screens.request import Screen, ScreenRequest
from pixies.service.actions import new_id
from pixies.service.undo_words import what_was_deleted
from pixies.storage import deleted, examples, games, history, looks, seats, taught
from scoring.cards import GIANTS

_RECENT, _PAGE, _CAREERS, _VIEWS_SHOWN = 3, 10, 40, 3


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


def giants(request: ScreenRequest) -> Screen:
    views, problems = taught.views(request.visitor.admission.folder.path)
    lessons = []
    for giant in GIANTS:
        own = [named for named in views if named.giant == giant]
        faults = [problem.args[0] for name, problem in problems.items() if taught.giant_of(name) == giant]
        if own or faults:
            # The file's name may be used again for another view, but not with its origin.
            pictures = [f"lessons/{Path(n.card.name).stem}.jpg?of={n.origin.photo}" for n in own[:_VIEWS_SHOWN]]
            lessons.append({"giant": giant, "pictures": pictures, "problems": faults, "sure": any(n.sure for n in own)})
    return "giants.html", {"lessons": lessons}


def saved_examples(request: ScreenRequest) -> Screen:
    page, names = request.number("page"), examples.names(request.visitor.admission.folder.path)
    shown = {"names": names[page * _PAGE :][:_PAGE], "more": len(names) > (page + 1) * _PAGE}
    return "examples.html", {**shown, "page": page, "view": "examples"}


VIEWS = {"new-game": new_game, "all": all_games, "boards": single_boards}
VIEWS |= {"deck": my_deck, "giants": giants, "examples": saved_examples}
