"""Decodes photos that are known by their ids, for a caller that handles no evidence itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from scoring.board import Board
from vision.decode.retakes import joined
from vision.decode.sighting import Sighting
from vision.decode.tableaux import decode
from vision.decoded import Answers, Tableau


@dataclass(frozen=True)
class Sightings:
    sighting: Callable[[str], Sighting]
    has_picture: Callable[[str], bool]

    def unanswered(self, photos: Sequence[str]) -> Tableau:
        return unanswered(self._joined(photos))

    def in_a_round(
        self, tableaux: Sequence[Sequence[str]], answers: Sequence[Answers], boards: Sequence[Board], equal_counts: bool
    ) -> list[Tableau]:
        return decode([*map(self._joined, tableaux)], answers, boards, equal_counts)

    def _joined(self, photos: Sequence[str]) -> Sighting:
        return _as_one(tuple(map(self.sighting, photos)))


@lru_cache(maxsize=64)  # a sighting keeps the geometry that it has worked out
def _as_one(sightings: tuple[Sighting, ...]) -> Sighting:
    return reduce(lambda earlier, later: joined(later, earlier), sightings)


@lru_cache(maxsize=64)
def unanswered(sighting: Sighting) -> Tableau:
    return decode([sighting])[0]
