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


def _all_taps(found: Measures) -> str:
    """`eval` counts the choices between twins apart from the other taps."""
    return f"{_rate(found, 'taps') + _rate(found, 'twin_answers'):.2f}"


_COLUMNS: dict[str, Callable[[Measures], str]] = {
    "First total right": lambda found: _share(found, "total_right"),
    "All taps": _all_taps,
    "Right in the end": lambda found: _of(found, "right_in_the_end"),
    "Taps, twins aside": lambda found: f"{_rate(found, 'taps'):.2f}",
    "Exact": lambda found: _share(found, "exact"),
    "Silently wrong": lambda found: _share(found, "silently_wrong"),
    "Questions": lambda found: f"{_rate(found, 'questions'):.2f}",
}
_AS_A_PLAYER_MEETS_IT, _OF_THE_FIRST_READING = [*_COLUMNS][:3], [*_COLUMNS][4:]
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
    _of_sets("Images of the real cards", names, _AS_A_PLAYER_MEETS_IT)


def of_every_set() -> None:
    _of_sets("Images", {name: name for name in IMAGE_SETS if name != "Other games"}, [*_COLUMNS])
    in_all = {
        name: [sum(_found(images)[name][side] for images in _TABLEAUX) for side in (0, 1)]
        for name in ("cards", "giants", "players")
    }
    print(f"Over the sets with no deck, {_of(in_all, 'cards')} numbered cards are read rightly at first.")
    print(f"So are the place and colour of {_of(in_all, 'giants')} Giants.")
    print(f"The number of players is right on {_of(in_all, 'players')} tables.")
    print(f"{_of(_found('Other games'), 'refused')} real photos of other card games are refused.")


def together() -> None:
    columns = _OF_THE_FIRST_READING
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
