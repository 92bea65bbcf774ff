"""The home screen, and those that lead off it."""

from pixies.hosting import limits
from pixies.hosting.group_admission import GroupAdmission
from pixies.page.screens.next_step import next_step
from pixies.page.screens.request import Screen, ScreenRequest
from pixies.page.screens.table import KNOWN_PLAYERS
from pixies.storage import entries, games, results
from pixies.storage.files import GoneError
from pixies.storage.taught import giant_of
from scoring.cards import GIANTS

_RECENT, _PAGE, _CAREERS, _NAMES_OF_A_GROUP, _VIEWS_SHOWN = 3, 10, 40, 4, 3


def home(request: ScreenRequest) -> Screen:
    recent = results.summaries(request.db, _RECENT + 1)
    playing = next((games.get(request.db, summary.id) for summary in recent[:1] if not summary.ended), None)
    values = {
        "playing": playing,
        "next": playing and next_step(playing),
        "games": recent[1:] if playing else recent[:_RECENT],
        "singles": entries.singles(request.db, _RECENT + 1),
        "shown_singles": _RECENT,
        "new_id": entries.new_id(),
        "show": request.address.get("show"),
        "has_examples": "show" in request.address and request.visitor.admission.folder.examples.any(),
        "DAYS_KEPT": limits.DAYS_KEPT,
    }
    return "home.html", values


def history(request: ScreenRequest) -> Screen:
    page = request.number("page")
    found = results.summaries(request.db, _PAGE + 1, page * _PAGE)
    careers = [career for career in results.careers(request.db, _CAREERS) if career.games]
    values = {"games": found[:_PAGE], "page": page, "more": len(found) > _PAGE, "view": "all"}
    return "history.html", {**values, "careers": sorted(careers, key=lambda career: -career.wins)}


def single_boards(request: ScreenRequest) -> Screen:
    page = request.number("page")
    found = entries.singles(request.db, _PAGE + 1, page * _PAGE)
    return "single_boards.html", {"singles": found[:_PAGE], "page": page, "more": len(found) > _PAGE, "view": "boards"}


def new_game(request: ScreenRequest) -> Screen:
    last = next(iter(results.summaries(request.db, 1)), None)
    expansions = {name: bool(last and getattr(last, name)) for name in ("flower_power", "little_giants")}
    return "new_game.html", {"table": None, "known": results.careers(request.db, KNOWN_PLAYERS), **expansions}


def giants(request: ScreenRequest) -> Screen:
    views, problems = request.visitor.admission.folder.taught.views()
    lessons = []
    for giant in GIANTS:
        own = [named for named in views if named.giant == giant]
        faults = [problem.args[0] for path, problem in problems.items() if giant_of(path) == giant]
        if own or faults:
            # The file's name may be used again for another view, but not with its source.
            pictures = [f"lessons/{n.view.path.stem}.jpg?of={n.view.source.photo}" for n in own[:_VIEWS_SHOWN]]
            lessons.append({"giant": giant, "pictures": pictures, "problems": faults, "sure": any(n.sure for n in own)})
    return "giants.html", {"lessons": lessons}


def invite(request: ScreenRequest) -> Screen:
    return "invite.html", {"link": request.visitor.admission.invite_link()}


def group(request: ScreenRequest) -> Screen:
    admission = request.visitor.admission
    if not isinstance(admission, GroupAdmission):
        raise GoneError
    others = {}
    for other in admission.other_groups():
        with admission.site.groups.folder(other).database.transaction() as db:
            others[other] = sorted(career.name for career in results.careers(db, _NAMES_OF_A_GROUP))
    megabytes = {"used": -(-admission.folder.size() // 10**6), "limit": limits.GROUP_BYTES // 10**6}
    return "group.html", {"others": others, "megabytes": megabytes, "DAYS_KEPT": limits.DAYS_KEPT}
