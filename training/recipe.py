"""The scenes that the models learn from, and those that decoding is fitted on."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from training.generate import make_studio
from training.scenes.layout import VISIBLE_HABITS, Habit
from training.scenes.render import Studio

_SNUG = 0.12


class Source(NamedTuple):
    studio: Studio
    share: float
    teaches: tuple[str, ...]


def training_mix(art: Path | None, tables: Path | None) -> list[Source]:
    """The sharp ones are kinder than the rest, so that more of their stacks can be seen."""
    studio = replace(make_studio(art, tables, for_training=True, long_side=1400), mishaps=True)
    sharp = replace(studio, sharp=True, sleeve_slack=_SNUG)
    crowded = replace(studio, subject="stacks", long_side=1200)
    everything = ("detector", "aligner", "reader", "stack", "spaces")
    return [
        Source(studio, 30, everything),
        Source(sharp, 14, everything),
        Source(replace(sharp, subject="table", long_side=2400), 3, everything),
        Source(crowded, 20, ("stack",)),
        Source(replace(crowded, sharp=True, sleeve_slack=_SNUG, long_side=1040), 26, ("stack",)),
        Source(replace(studio, subject="giants", long_side=1200), 7, ("reader",)),
    ]


def validation_studios(art: Path | None, tables: Path | None, squared: bool = True) -> list[Studio]:
    """With held-out tables. One has the mishaps."""
    habits: tuple[Habit, ...] = (*VISIBLE_HABITS, "squared") if squared else VISIBLE_HABITS
    studio = replace(make_studio(art, tables, for_training=False), habits=habits)
    return [studio, replace(studio, mishaps=True)]
