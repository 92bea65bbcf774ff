"""Whether tuned models read photos that they never saw better than those that they started from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from pixies.measuring.evaluation import Measure, Outcome, judge, measures
from pixies.measuring.labels import load_label
from pixies.measuring.verdict import TITLES, rate_text
from pixies.whole_table.round import Round
from vision.errors import PhotoError
from vision.matcher import Matcher
from vision.networks import Networks
from vision.pipeline import read_photo

Measures = Mapping[str, Measure]
SHOWN = ("right_in_the_end", "total_right", "answers", "silently_wrong", "cards", "giants")
#: In answers: what a total costs that stays wrong, and one that is wrong until the questions are answered.
_WRONG_IN_THE_END, _WRONG_AT_FIRST = 20, 1
#: These may well be chance: a smaller gain than this share of the cost, and this share of the boards going wrong.
_WORTH_CHANGING, _BY_CHANCE = 0.05, 0.01


def measure(photos: Sequence[Path], networks: Networks, deck: Matcher, title: str) -> Measures:
    outcomes: list[Outcome] = []
    for photo in tqdm(photos, desc=title, disable=None, leave=False):
        if label := load_label(photo):
            try:
                shot = read_photo(photo, networks, deck)
                table = Round.of([shot]) if label.is_table else Round.of_the_central(shot)
            except PhotoError:
                table = None
            outcomes += [outcome for _, outcome in judge(label.boards, table, label.scored_as)]
    return measures(outcomes)


@dataclass(frozen=True)
class Comparison:
    title: str
    before: Measures
    after: Measures

    @property
    def is_worse(self) -> bool:
        before, after = self.before["right_in_the_end"], self.after["right_in_the_end"]
        return before.count - after.count > _BY_CHANCE * before.out_of or _cost(self.after) > _cost(self.before)

    @property
    def is_better(self) -> bool:
        return not self.is_worse and _cost(self.after) < (1 - _WORTH_CHANGING) * _cost(self.before)

    def table(self) -> str:
        def cell(name: str, measure: Measure) -> str:
            return f"{rate_text(name, measure)} ({measure.count} of {measure.out_of})" if measure.out_of else "-"

        rows = [(TITLES[name], cell(name, self.before[name]), cell(name, self.after[name])) for name in SHOWN]
        return "\n".join(f"{a:<42}{b:>22}{c:>22}" for a, b, c in [(self.title, "Before", "After"), *rows])


def _cost(measures: Measures) -> int:
    wrong, wrong_at_first = (
        measures[name].out_of - measures[name].count for name in ("right_in_the_end", "total_right")
    )
    return measures["answers"].count + _WRONG_IN_THE_END * wrong + _WRONG_AT_FIRST * wrong_at_first


def advice(photos: Comparison | None, scenes: Comparison, scenes_count: bool) -> tuple[bool, str]:
    """Whether to use the tuned models, and why. Scenes count only if they show the owner's numbered cards."""
    judges = [pair for pair in (photos, scenes if scenes_count else None) if pair]
    if not judges:
        return False, "nothing here shows how it reads your numbered cards; add them to the deck, or label more photos"
    if worse := [judge for judge in judges if judge.is_worse]:
        return False, f"it does worse on the {worse[0].title.lower()}"
    if better := [judge for judge in judges if judge.is_better]:
        return True, f"it does better on the {better[0].title.lower()}" + ("" if photos else "; no photo was held out")
    return False, "it does no better than the shipped models"
