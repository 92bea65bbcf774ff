"""What groups are called."""

from collections import Counter
from collections.abc import Mapping

from scoring.errors import PixiesError
from scoring.game import MAX_NAME_LENGTH
from scoring.text import Text
from scoring.typed_names import as_seen, tidy_name

#: They are in Latin, so that phones of any language show the same name. Their order must stay.
_TREES = (
    *("Abies", "Acer", "Alnus", "Betula", "Cedrus", "Cornus", "Fagus", "Ilex"),
    *("Larix", "Picea", "Prunus", "Quercus", "Salix", "Sorbus", "Tilia", "Ulmus"),
)


def first_name(group: str) -> str:
    """Gives the name that a group has until a player renames it."""
    return f"{_TREES[int(group[0], 16)]} {100 + int(group[1:8], 16) % 900}"


def checked_name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise PixiesError(Text("A group needs a name."))
    if len(name) > MAX_NAME_LENGTH:
        raise PixiesError(Text("A name may have {limit} characters at most.", limit=MAX_NAME_LENGTH))
    return name


def told_apart(given: Mapping[str, str]) -> dict[str, str]:
    """Gives each group's name. Where two look alike, each gets its first name too."""
    names = {group: name or first_name(group) for group, name in given.items()}
    counts = Counter(map(as_seen, names.values()))
    return {
        group: f"{name} ({first_name(group)})" if given[group] and counts[as_seen(name)] > 1 else name
        for group, name in names.items()
    }
