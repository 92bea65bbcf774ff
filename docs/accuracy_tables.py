"""Prints the manual's tables of accuracy from the committed results, for cog."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from benchmarks.image_sets import IMAGE_SETS
from benchmarks.recorded import recorded

Measures = Mapping[str, list[int]]


def _rate(found: Measures, name: str) -> float:
    return found[name][0] / found[name][1]


def _share(found: Measures, name: str) -> str:
    return f"{_rate(found, name):.1%}" if found[name][0] else "0"


def _of(found: Measures, name: str) -> str:
    return "{:,} of {:,}".format(*found[name]) if found[name][1] else "none shown"


_COLUMNS: dict[str, Callable[[Measures], str]] = {
    "Right in the end": lambda found: _of(found, "right_in_the_end"),
    "Taps a board": lambda found: f"{_rate(found, 'taps'):.2f}",
    "Answers a board": lambda found: f"{_rate(found, 'answers'):.2f}",
    "Twins aside": lambda found: f"{_rate(found, 'answers') - _rate(found, 'twin_answers'):.2f}",
    "First total right": lambda found: _share(found, "total_right"),
    "Exact": lambda found: _share(found, "exact"),
    "Silently wrong": lambda found: _share(found, "silently_wrong"),
    "Questions a board": lambda found: f"{_rate(found, 'questions'):.2f}",
    "All questions": lambda found: f"{_rate(found, 'all_questions'):.2f}",
    "Numbered cards": lambda found: _of(found, "cards"),
    "Giants' place and colour": lambda found: _of(found, "giants"),
}
_IN_THE_END, _AT_FIRST = [*_COLUMNS][:5], [*_COLUMNS][5:]
_TABLEAUX = [name for name, images in IMAGE_SETS.items() if not images.decks and name != "Other games"]


def _found(part: str) -> Any:
    return recorded()[part]["found"]


def _table(head: list[str], rows: Iterable[Iterable[object]]) -> None:
    print()
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print()


def _of_sets(title: str, names: Mapping[str, str], columns: list[str]) -> None:
    rows = (
        [shown + " †" * (not IMAGE_SETS[name].scenes), *(_COLUMNS[column](_found(name)) for column in columns)]
        for name, shown in names.items()
    )
    _table([title, *columns], rows)


def headline(names: Mapping[str, str]) -> None:
    """`names` gives each set's words."""
    _of_sets("Images of the real cards", names, ["Right in the end", "Taps a board", "Exact"])


def in_the_end() -> None:
    _of_sets("Images", {name: name for name in _TABLEAUX}, _IN_THE_END)
    players = [sum(_found(name)["players"][side] for name in _TABLEAUX) for side in (0, 1)]
    print("The number of players is right on {} of {} tables.".format(*players))
    print(f"{_of(_found('Other games'), 'refused')} real photos of other card games are refused.")


def at_first() -> None:
    _of_sets("Images", {name: name for name in _TABLEAUX}, _AT_FIRST)


def with_the_deck() -> None:
    _of_sets("Images", {name: name for name, images in IMAGE_SETS.items() if images.decks}, _IN_THE_END)


def together() -> None:
    columns = _AT_FIRST[:3]
    rows = (
        [way, found["exact"][1], *(_COLUMNS[name](found) for name in columns)]
        for way, found in _found("together").items()
    )
    _table(["Decoded", "Boards", *columns], rows)


def calibration() -> None:
    found, counts = _found("calibration"), ["Expected wrong", "Wrong"]
    corners = "A numbered card's corners are off by {} mm at the median, and {} mm at the 95th percentile."
    print(corners.format(*found["corners_mm"]))
    rows = ([band, *(f"{n:,}" for n in counted + found["contents"][band])] for band, counted in found["stacks"].items())
    _table(["Stated doubt", "Stacks", *counts, "Contents", *counts], rows)


def unseen_deck() -> None:
    found = _found("unseen deck")
    answers = sorted(name.split()[-2] for name in found if name.startswith("photos"))
    kept = [found.get(f"Giants shown, and kept {how}", 0) for how in ("rightly", "WRONGLY")]
    print(f"Each took {' or '.join(answers)} answers.")
    print(f"Of their {found['Giants shown']} Giants, {kept[0]} were kept rightly and {kept[1]} wrongly.")
    outcomes = {"right": "right unasked", "asked about": "asked about", "WRONG": "wrong unasked"}
    cells = [(kind, outcome) for kind in ("twins", "others") for outcome in outcomes]
    rows = (
        [way.capitalize(), *(found.get(f"{way}, {kind}: {outcome}", 0) for kind, outcome in cells)]
        for way in ("upright", "upside down", "sideways")
    )
    _table(["The Giants lie", *(f"{kind.capitalize()} {outcomes[outcome]}" for kind, outcome in cells)], rows)


def taught() -> None:
    def settled(counts: dict[str, int], named: str) -> str:
        right, asked = (counts.get(f"{named} named: {outcome}", 0) for outcome in ("right", "asked"))
        return f"{right} of {right + asked}"

    rows = (
        [
            name,
            settled(counts, "one"),
            settled(counts, "both"),
            f"{counts.get('wrong unasked', 0)} of {counts['Giants']}",
        ]
        for name, counts in _found("teaching").items()
    )
    _table(["Images", "Not asked again, one twin named", "Not asked again, both named", "Giants wrong unasked"], rows)
