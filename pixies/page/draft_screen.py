"""One tableau of a label's draft, shown as any board is."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from pixies.measuring.drafts import Draft
from pixies.pictures.picture import Picture
from pixies.play.asks import to_ask
from pixies.play.game import Seat
from pixies.views.screens.asking import asking
from pixies.views.screens.shown_board import ShownBoard
from pixies.views.screens.visit import Screen, Visit
from scoring.spaces import SPACES


@dataclass(frozen=True)
class ShownDraft(ShownBoard):
    draft: Draft
    index: int

    @property
    def target(self) -> dict[str, Any]:
        return {"draft": self.draft.key, "tableau": self.index}

    @property
    def pictures(self) -> str:
        in_the_photo = [seen.id for seen in self.draft.reading[0]]
        return f"drafts/{self.draft.key}/{in_the_photo.index(self.draft.seen[self.index].id)}"

    @property
    def picture(self) -> Picture:
        return self.draft.seen[self.index].picture

    @property
    def has_evidence(self) -> bool:
        return True

    @property
    def takes_photos(self) -> bool:
        return False


def draft_screen(visit: Visit, draft: Draft) -> Screen:
    index = min(visit.number("tableau"), len(draft.results) - 1)
    result, seen = draft.results[index], draft.seen.get(index)
    if seen:
        ranking = {space: [*chances] for space, chances in seen.tableau.contents.items()}
        result = replace(result, ranking=ranking, cards={**seen.tableau.cards})
    seat = Seat(f"draft{index}", "", result)
    return "draft.html", {
        "shown": ShownDraft(visit.db, seat, draft, index),
        "asking": asking(visit, [ask for ask in to_ask({"": seat}) if ask.questions], teaches=False),
        "tableaux": _tableaux(draft),
        "whole_photo": f"drafts/{draft.key}/whole.jpg",
        "outline": seen and draft.reading[1] and seen.outline,
        "can_undo": bool(draft.progress.steps[1:]),
        "can_redo": bool(draft.progress.undone),
        "picking": visit.address.get("pick") if visit.address.get("pick") in SPACES else None,
        "show": visit.address.get("show"),
    }


def _tableaux(draft: Draft) -> dict[int, str]:
    """Gives the tableaux' names by index, with one more for a tableau that was not found."""
    names = {
        index: f"Tableau {index + 1}" + " ?" * bool(result.questions)
        for index, result in enumerate(draft.results)
        if result.contents
    }
    spare = next(index for index, result in enumerate(draft.results) if not result.contents)
    return names | {spare: "Add a tableau" if names else "Tableau 1"}
