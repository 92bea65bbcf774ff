"""The sets of scenes that the models learn from, and are calibrated on."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from training.generate import make_studio
from training.scenes.layout import VISIBLE_HABITS
from training.scenes.render import Studio
from training.scenes.tables import Tables

_SNUG = 0.12
_SEEDS_APART = 1000


class SceneSet(NamedTuple):
    studio: Studio
    seed: int
    size: int


def scene_sets(art: Path | None, tables: Path | None, seed: int = 0) -> dict[str, SceneSet]:
    """The "sharp" ones are kinder than the rest, so that more of their stacks can be seen, and have more sleeves."""
    studio = make_studio(art, tables, for_training=True)
    snug = replace(studio, sleeve_slack=_SNUG)
    sharp = replace(
        studio,
        tables=Tables(tables, held_out=False, calm=True),
        long_side=1040,
        subject="stacks",
        habits=("fanned", "dropped"),
        sleeves=("none",) * 7 + ("clear",) * 4 + ("colored",) * 8 + ("toploader",),
        sharp=True,
    )
    unseen = replace(make_studio(art, tables, for_training=False), habits=(*VISIBLE_HABITS, "squared"))
    first = seed * _SEEDS_APART
    return {
        "tableau": SceneSet(snug, first + 1, 5000),
        "table": SceneSet(replace(snug, subject="table"), first + 2, 600),
        "stacks": SceneSet(replace(snug, subject="stacks"), first + 4, 11_500),
        "giants": SceneSet(replace(snug, subject="giants"), first + 5, 2000),
        "sharp": SceneSet(sharp, first + 6, 5500),
        "validation": SceneSet(unseen, first + 100, 800),
    }
