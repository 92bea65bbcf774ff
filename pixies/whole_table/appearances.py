"""Each input's view of each tableau, and which of those are of the same one."""

from dataclasses import dataclass, replace

from pixies.play.facts import Written
from pixies.play.retakes import is_retake
from scoring.board import Board
from vision.decode.retakes import joined
from vision.decode.seats import clockwise
from vision.decode.sighting import Sighting
from vision.decode.sightings import unanswered
from vision.pipeline import Shot

POOR_VIEWS = {"out_of_frame": "runs out of the frame", "too_far": "is too far off to read surely"}


@dataclass(frozen=True, eq=False)
class Appearance:
    """One input's view of a tableau. `among` counts the tableaux of its photo."""

    source: int
    seen: Sighting | Written
    among: int = 0

    @property
    def sighting(self) -> Sighting | None:
        return self.seen if isinstance(self.seen, Sighting) else None

    @property
    def board(self) -> Board:
        return self.seen.board if isinstance(self.seen, Written) else unanswered(self.seen).board

    @property
    def faults(self) -> tuple[float, ...]:
        """Ranks a view, with the best lowest.

        A photo of few tableaux beats one of many, as it was taken from closer.
        """
        if self.sighting is None:
            return ()
        alone = unanswered(self.sighting)
        poor = any(warning.code in POOR_VIEWS for warning in alone.warnings)
        return (poor, -len(self.board.contents), self.among, len(alone.questions))


def views_of(source: int, given: Shot | Written) -> list[Appearance]:
    if isinstance(given, Written):
        return [Appearance(source, given)]
    return [Appearance(source, sighting, len(given.sightings)) for sighting in clockwise(given.sightings)]


def each_once(views: list[Appearance]) -> list[Appearance]:
    """Gives the best view of each tableau, with the evidence of its other photos."""
    kept: dict[Appearance, Sighting | Written] = {}
    for view in sorted(views, key=lambda view: view.faults):
        # Two board files are always two players, and so are two tableaux of one photo.
        others = (other for other in kept if other.source != view.source and (view.sighting or other.sighting))
        better = next((other for other in others if is_retake(view.board, [other.board])), None)
        if better is None:
            kept[view] = view.seen
        elif view.sighting and isinstance(so_far := kept[better], Sighting):
            kept[better] = joined(so_far, view.sighting)
    return [replace(view, seen=kept[view]) for view in views if view in kept]
