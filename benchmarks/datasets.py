"""Records how each labelled photo under `datasets/` reads, for its test: `python -m benchmarks.datasets`."""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from pixies.measuring.datasets import DATASETS
from pixies.measuring.evaluation import WrongSpace
from pixies.measuring.labels import label_path
from pixies.measuring.verdict import Verdict, evaluate
from pixies.pictures.shown_cards import digest
from pixies.service.stand_ins import DIGESTS
from pixies.storage.inputs import photos_in
from scoring.errors import PixiesError

RECORD = "results.json"
#: A question whose first option has less than this chance may fall either way, as processors round differently.
_TOSS_UP = 0.65
ASKED, NOT_ASKED = "asked", "not asked"


def labelled_photos(root: Path) -> list[Path]:
    photos = []
    for folder in (root, *filter(Path.is_dir, root.rglob("*"))):
        with suppress(PixiesError):  # one with no photos
            photos += [photo for photo in photos_in(folder) if label_path(photo).exists()]
    return sorted(photos)


def recorded(root: Path) -> dict[str, dict[str, str]]:
    """By each photo's path: its wrong spaces, and whether each was asked about."""
    return json.loads((root / RECORD).read_bytes()) if (root / RECORD).exists() else {}


def _where(verdict: Verdict, tableau: int, space: str) -> str:
    return f"tableau {tableau}, " * (len(verdict.tableaux) > 1) + f"space {space}"


def _wrong(verdict: Verdict) -> dict[str, WrongSpace]:
    numbered = enumerate(verdict.tableaux, 1)
    return {_where(verdict, n, wrong.space): wrong for n, judged in numbered for wrong in judged.outcome.wrong}


def _record_of(verdict: Verdict) -> dict[str, str]:
    toss_ups = [
        _where(verdict, number, question.space)
        for number, judged in enumerate(verdict.tableaux, 1)
        for question in judged.questions
        if question.chances[0] < _TOSS_UP and not question.between_twins
    ]
    wrong = {where: ASKED if space.asked else NOT_ASKED for where, space in _wrong(verdict).items()}
    return dict.fromkeys(toss_ups, ASKED) | wrong


def _wrong_in_the_end(verdict: Verdict) -> list[str]:
    return [
        f"{_where(verdict, number, wrong.space)}: expected {wrong.expected}, read {wrong.read}, {NOT_ASKED}"
        for number, judged in enumerate(verdict.tableaux, 1)
        for wrong in (judged.outcome.wrong if judged.outcome.refused else judged.outcome.wrong_in_the_end)
    ]


def _worse(verdict: Verdict, record: dict[str, str]) -> list[str]:
    wrong = _wrong(verdict)
    worse = [where for where, space in wrong.items() if not space.asked and record.get(where) != NOT_ASKED]
    if len(wrong) > len(record):
        worse += [where for where in wrong if where not in record]
    return [
        f"{where}: expected {space.expected}, read {space.read}, {ASKED if space.asked else NOT_ASKED}"
        for where, space in wrong.items()
        if where in worse
    ]


def worse_than_recorded(photo: Path, record: dict[str, str] | None) -> list[str]:
    """With no record, answering and looking from the label must end in the label's board."""
    verdict, _ = evaluate(photo, None, taught=False, pictured=False)
    lines = _wrong_in_the_end(verdict) if record is None else _worse(verdict, record)
    return [verdict.error] if verdict.error else [verdict.problem, *lines] if verdict.problem and lines else lines


def record_all(root: Path) -> None:
    records = {}
    for photo in labelled_photos(root):
        verdict, _ = evaluate(photo, None, taught=False, pictured=False)
        if verdict.error:
            raise SystemExit(verdict.error)
        records[photo.relative_to(root).as_posix()] = _record_of(verdict)
    lines = (f"{json.dumps(name)}: {json.dumps(record)}" for name, record in records.items())
    (root / RECORD).write_text("{\n" + ",\n".join(lines) + "\n}\n")
    print(f"{len(records)} photos were recorded in {root / RECORD}.")


def stand_in_digests() -> list[str]:
    """Players' photos belong in `own/`. All the others are drawn."""
    drawn = [photo for photo in labelled_photos(DATASETS) if not photo.is_relative_to(DATASETS / "own")]
    return sorted(digest(photo.read_bytes()) for photo in (DATASETS.parent / "pixies" / "sample.jpg", *drawn))


if __name__ == "__main__":
    argparse.ArgumentParser(description="Record how each labelled photo under datasets/ reads today.").parse_args()
    record_all(DATASETS)
    DIGESTS.write_text("\n".join(stand_in_digests()) + "\n")
