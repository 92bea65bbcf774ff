"""A person's look: one of the colours with one of the pictures. It is stored as its number."""

from collections.abc import Collection, Mapping

COLORS = 8
LOOKS = range(COLORS**2)


def color_of(look: int) -> int:
    return look % COLORS


def picture_of(look: int) -> int:
    return (look + look // COLORS) % COLORS


def new_look(worn: Mapping[int, int], at_the_table: Collection[int]) -> int:
    """`worn` counts the people who have each look."""

    def likeness(look: int) -> tuple[int, int]:
        alike = sum(part(look) == part(other) for other in at_the_table for part in (color_of, picture_of))
        return worn.get(look, 0), alike

    return min(LOOKS, key=likeness)
