"""The scenes that the models learn from, and those that they are measured and decoding is fitted on."""

from dataclasses import replace
from typing import NamedTuple

from training.generate import Materials, make_studio
from training.scenes.careless import EVERY_CARELESSNESS
from training.scenes.finish import SLEEVE_KINDS
from training.scenes.layout import VISIBLE_HABITS, Habit
from training.scenes.render import Studio
from training.scenes.reprint import Reprinter
from vision.networks import NAMES

DECODING = "decoding"
#: What a run can make.
PARTS = [*NAMES, DECODING]

_SNUG = 0.12


class Source(NamedTuple):
    studio: Studio | Reprinter
    share: float
    teaches: tuple[str, ...]


def training_mix(materials: Materials) -> list[Source]:
    """The sharp ones are kinder than the rest, so that more of their stacks can be seen."""
    studio = make_studio(materials.art, materials.tables, True, 1400, materials.real_cards)
    studio = replace(studio, mishaps=True, lifelike=True)
    sharp = replace(studio, sharp=True, sleeve_slack=_SNUG)
    crowded = replace(studio, subject="stacks", long_side=1200)
    tight = replace(sharp, spacings=("touching", "overlapping", "shingled", "shingled"), mishaps=False)
    sharp_stacks = replace(crowded, sharp=True, sleeve_slack=_SNUG, long_side=1040)
    sleeves = tuple(kind for kind in SLEEVE_KINDS if kind != "none")
    on_mats = replace(sharp, careless=("plain-playmat", "playmat", "playmat"))
    everything = ("detector", "aligner", "reader", "stack", "spaces")
    reprints = [Source(Reprinter(studio.deck, real), 14, ("reader", "stack")) for real in [studio.tables.real] if real]
    return [
        Source(studio, 26, everything),
        Source(sharp, 22, everything),
        Source(replace(sharp, subject="table", long_side=2400), 2, everything),
        Source(tight, 24, everything),
        Source(crowded, 8, ("detector", "stack")),
        Source(sharp_stacks, 18, ("stack",)),
        Source(replace(sharp_stacks, sleeves=sleeves, habits=("dropped", "dropped", "mixed")), 16, ("stack",)),
        Source(replace(sharp, careless=EVERY_CARELESSNESS), 12, everything),
        Source(on_mats, 16, everything),
        Source(replace(sharp_stacks, careless=(*on_mats.careless, "crosswise")), 10, ("stack",)),
        Source(replace(studio, subject="giants", long_side=1200), 10, ("reader",)),
        Source(replace(sharp, subject="giants", long_side=900, mishaps=False), 30, ("reader",)),
        Source(replace(sharp, subject="pale", long_side=900, mishaps=False), 20, ("reader",)),
        *reprints,
    ]


def validation_studios(materials: Materials, squared: bool = True) -> list[Studio]:
    """With held-out tables: plain, with mishaps, lifelike, and careless."""
    habits: tuple[Habit, ...] = (*VISIBLE_HABITS, "squared") if squared else VISIBLE_HABITS
    studio = replace(make_studio(materials.art, materials.tables, False, real=materials.real_cards), habits=habits)
    lifelike = replace(studio, lifelike=True, sharp=True)
    return [studio, replace(studio, mishaps=True), lifelike, replace(lifelike, careless=EVERY_CARELESSNESS)]
