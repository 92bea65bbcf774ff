"""The labelled images that accuracy is measured on."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.rig.server import ROOT
from training.scenes.careless import EVERY_CARELESSNESS

SHARED = ROOT.parent / "shared"
_PHOTOS, _DATASETS, _RENDERED = SHARED / "photos", ROOT / "datasets", ROOT / "runs" / "accuracy"
_EVENINGS = tuple(f"evenings/{game}" for game in range(8))


@dataclass(frozen=True)
class ImageSet:
    """Each folder is read after its one of `decks` was shown. `scenes` are the options that render the folder."""

    folders: tuple[Path, ...]
    decks: tuple[Path, ...] = ()
    scenes: str = ""


def _shared(*folders: str, decks: tuple[str, ...] = ()) -> ImageSet:
    return ImageSet(tuple(_PHOTOS / name for name in folders), tuple(_PHOTOS / name for name in decks))


def _own(seed: int, options: str) -> ImageSet:
    return ImageSet((_RENDERED / str(seed),), scenes=f"--seed {seed} {options}")


IMAGE_SETS = {
    "Reprints, no stack": _shared("reprints/single"),
    "Reprints, dropped": _shared("reprints/dropped"),
    "Reprints, fanned": _shared("reprints/fanned"),
    "Reprints, something unseen": _shared("reprints/unseen"),
    "Crowded": _shared("crowded"),
    "Habits": _shared("habits"),
    "Evenings": _shared(*_EVENINGS),
    "Mishaps": _shared("mishaps"),
    "Other borders": _shared("borders/wide", "borders/narrow"),
    "Traced, fanned": _shared("traced/fanned"),
    "Traced, dropped": _shared("traced/dropped"),
    "Traced, sleeved": _shared("traced/sleeved"),
    "Traced whole tables": _shared("traced/tables"),
    "Flat, fanned": _shared("dealt", "real-layouts"),
    "Another print": _shared("other-print/tableaux"),
    "Reported": _shared("reported"),
    "Real light": _shared("real-light"),
    "Stand-ins": ImageSet((_DATASETS / "stand-ins",)),
    "Stand-in stacks and sleeves": ImageSet((_DATASETS / "stacks-and-sleeves",)),
    "Own scenes, mixed": _own(411, "--count 500"),
    "Own scenes with mishaps": _own(416, "--count 200 --mishaps"),
    "Own scenes, lifelike": _own(417, "--count 200 --lifelike"),
    "Own scenes, careless": _own(418, f"--count 200 --careless {' '.join(EVERY_CARELESSNESS)}"),
    "Own scenes, squared": _own(412, "--count 200 --habits squared"),
    "Own whole tables": _own(414, "--count 100 --subject table --long-side 3200"),
    "Evenings, their Giants shown": _shared(*_EVENINGS, decks=tuple(f"{game}/giants.jpg" for game in _EVENINGS)),
    "Another print, its Giants shown": _shared("other-print/tableaux", decks=("other-print/deck/00.jpg",)),
    "Another print, all its cards shown": _shared("other-print/tableaux", decks=("other-print/deck",)),
    "Other games": ImageSet((SHARED / "not-pixies",)),
}
