"""Names for tight places. Two of them never come out alike."""

from collections.abc import Sequence

#: How much of its beginning a name keeps when its middle goes.
_HEAD = 3


def short_names(names: Sequence[str], length: int) -> dict[str, str]:
    """Gives a short form of each name. If two cannot be told apart in so few letters, all stay whole."""
    short = {name: _shortened(name, [other for other in names if other != name], length) for name in names}
    are_distinct = len({other.casefold() for other in short.values()}) == len(names)
    return short if are_distinct else dict(zip(names, names, strict=True))


def _shortened(name: str, others: Sequence[str], length: int) -> str:
    if len(name) <= length:
        return name
    shared = max(
        n for n in range(len(name) + 1) if not n or any(other[:n].lower() == name[:n].lower() for other in others)
    )
    if shared < length - 1:
        return name[: length - 1].rstrip() + "…"
    room = length - _HEAD - 1
    if len(name) - shared <= room:
        return f"{name[:_HEAD]}…{name[-room:].lstrip()}"
    return f"{name[:_HEAD]}…{name[shared : shared + room - 1].strip()}…"
