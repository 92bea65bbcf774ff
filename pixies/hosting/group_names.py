"""What groups are called."""

from collections import Counter
from collections.abc import Mapping

from scoring.errors import PixiesError
from scoring.game import MAX_NAME_LENGTH
from scoring.text import Text
from scoring.typed_names import as_seen, tidy_name

#: In Latin, so that all phones show the same name, whatever their language. Their order must stay.
_TREES = (
    *("Abies", "Acer", "Alnus", "Betula", "Cedrus", "Cornus", "Fagus", "Ilex"),
    *("Larix", "Picea", "Prunus", "Quercus", "Salix", "Sorbus", "Tilia", "Ulmus"),
)


def first_name(group: str) -> str:
    """Until a player gives it another."""
    return f"{_TREES[int(group[0], 16)]} {100 + int(group[1:8], 16) % 900}"


def checked_name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise PixiesError(Text("A group needs a name."))
    if len(name) > MAX_NAME_LENGTH:
        raise PixiesError(Text("A name may have {limit} characters at most.", limit=MAX_NAME_LENGTH))
    return name


def told_apart(given: Mapping[str, str]) -> dict[str, str]:
    """By group, from the names that were given. Those that look alike get their first name too."""
    names = {group: name or first_name(group) for group, name in given.items()}
    counts = Counter(map(as_seen, names.values()))
    return {
        group: f"{name} ({first_name(group)})" if given[group] and counts[as_seen(name)] > 1 else name
        for group, name in names.items()
    }
