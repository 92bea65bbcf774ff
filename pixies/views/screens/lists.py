"""The lists of games, of single boards and of labelled examples, a page at a time."""

from pixies.storage import avatars, examples, history, seats
from pixies.views.screens.visit import Screen, Visit

_PAGE, _CAREERS = 10, 40


def all_games(visit: Visit) -> Screen:
    page = visit.number("page")
    found = history.summaries(visit.db, _PAGE + 1, page * _PAGE)
    careers = [career for career in history.careers(visit.db, _CAREERS) if career.games]
    values = {"games": found[:_PAGE], "page": page, "more": len(found) > _PAGE, "view": "all"}
    values["avatars"] = avatars.of(visit.db, (career.name for career in careers))
    return "history.html", {**values, "careers": sorted(careers, key=lambda career: -career.wins)}


def single_boards(visit: Visit) -> Screen:
    page = visit.number("page")
    found = seats.singles(visit.db, _PAGE + 1, page * _PAGE)
    return "single_boards.html", {"singles": found[:_PAGE], "page": page, "more": len(found) > _PAGE, "view": "boards"}


def saved_examples(visit: Visit) -> Screen:
    page, names = visit.number("page"), examples.names(visit.home)
    shown = {"names": names[page * _PAGE :][:_PAGE], "more": len(names) > (page + 1) * _PAGE}
    return "examples.html", {**shown, "page": page, "view": "examples"}
