"""The home screen, and those that lead off it."""

from pixies.hosting import limits
from pixies.hosting.group_place import GroupPlace
from pixies.page.screens.next_step import next_step
from pixies.page.screens.table import KNOWN_PLAYERS
from pixies.page.screens.view import Screen, View
from pixies.storage import entries, games, results
from pixies.storage.files import GoneError
from pixies.storage.taught import giant_of
from scoring.cards import GIANTS

_RECENT, _PAGE, _CAREERS, _NAMES_OF_A_GROUP, _VIEWS_SHOWN = 3, 10, 40, 4, 3


def home(view: View) -> Screen:
    recent = results.summaries(view.db, _RECENT + 1)
    playing = next((games.get(view.db, summary.id) for summary in recent[:1] if not summary.ended), None)
    values = {
        "playing": playing,
        "next": playing and next_step(playing),
        "games": recent[1:] if playing else recent[:_RECENT],
        "singles": entries.singles(view.db, _RECENT + 1),
        "shown_singles": _RECENT,
        "new_id": entries.new_id(),
        "show": view.address.get("show"),
        "has_examples": "show" in view.address and view.visitor.place.folder.examples.any(),
        "DAYS_KEPT": limits.DAYS_KEPT,
    }
    return "home.html", values


def history(view: View) -> Screen:
    page = view.number("page")
    found = results.summaries(view.db, _PAGE + 1, page * _PAGE)
    careers = [career for career in results.careers(view.db, _CAREERS) if career.games]
    values = {"games": found[:_PAGE], "page": page, "more": len(found) > _PAGE, "view": "all"}
    return "history.html", {**values, "careers": sorted(careers, key=lambda career: -career.wins)}


def single_boards(view: View) -> Screen:
    page = view.number("page")
    found = entries.singles(view.db, _PAGE + 1, page * _PAGE)
    return "single_boards.html", {"singles": found[:_PAGE], "page": page, "more": len(found) > _PAGE, "view": "boards"}


def new_game(view: View) -> Screen:
    last = next(iter(results.summaries(view.db, 1)), None)
    expansions = {name: bool(last and getattr(last, name)) for name in ("flower_power", "little_giants")}
    return "new_game.html", {"table": None, "known": results.careers(view.db, KNOWN_PLAYERS), **expansions}


def giants(view: View) -> Screen:
    views, problems = view.visitor.place.folder.taught.views()
    lessons = []
    for giant in GIANTS:
        own = [named for named in views if named.giant == giant]
        faults = [problem.args[0] for path, problem in problems.items() if giant_of(path) == giant]
        if own or faults:
            # The file's name may be used again for another view, but not with its source.
            pictures = [f"lessons/{n.view.path.stem}.jpg?of={n.view.source.photo}" for n in own[:_VIEWS_SHOWN]]
            lessons.append({"giant": giant, "pictures": pictures, "problems": faults, "sure": any(n.sure for n in own)})
    return "giants.html", {"lessons": lessons}


def invite(view: View) -> Screen:
    return "invite.html", {"link": view.visitor.place.invite_link()}


def group(view: View) -> Screen:
    place = view.visitor.place
    if not isinstance(place, GroupPlace):
        raise GoneError
    others = {}
    for other in place.other_groups():
        with place.site.groups.folder(other).database.transaction() as db:
            others[other] = sorted(career.name for career in results.careers(db, _NAMES_OF_A_GROUP))
    megabytes = {"used": -(-place.folder.size() // 10**6), "limit": limits.GROUP_BYTES // 10**6}
    return "group.html", {"others": others, "megabytes": megabytes, "DAYS_KEPT": limits.DAYS_KEPT}
