"""A person's avatar: one of the colours with one of the pictures. It is stored as its number."""

from collections.abc import Collection, Mapping

COLORS = 8
AVATARS = range(COLORS**2)


def color_of(avatar: int) -> int:
    return avatar % COLORS


def picture_of(avatar: int) -> int:
    return (avatar + avatar // COLORS) % COLORS


def new_avatar(worn: Mapping[int, int], at_the_table: Collection[int]) -> int:
    """`worn` counts the people who have each avatar."""

    def likeness(avatar: int) -> tuple[int, int]:
        alike = sum(part(avatar) == part(other) for other in at_the_table for part in (color_of, picture_of))
        return worn.get(avatar, 0), alike

    return min(AVATARS, key=likeness)
