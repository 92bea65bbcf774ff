"""One correction of a sheet, as data. Undo replays the others, and two phones' edits are compared for conflict."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pixies.play.sheet import Sheet
from scoring.cards import GIANTS
from scoring.errors import BoardError
from scoring.names import card_name, space_name
from scoring.text import Text


@dataclass(frozen=True)
class Edit:
    """This shape is part of the database's schema version.

    | kind          | key                        | value                                       |
    | card          | a space                    | its content                                 |
    | stack, tick   | a space                    | validated; a tick leaves the question open  |
    | stacks        |                            | by space, validated                         |
    | rule          | a field of `Sheet`         | its value                                   |
    | dismiss       | a warning's code           |                                             |
    """

    kind: Literal["card", "stack", "tick", "stacks", "rule", "dismiss"]
    key: str = ""
    value: Any = None

    def applied_to(self, sheet: Sheet) -> Sheet:
        """Raises `BoardError` where it no longer fits."""
        if self.kind in ("stack", "tick") and not (sheet.board and self.key in sheet.board.faceup):
            raise BoardError(Text("That space no longer holds a faceup card; check the board."))
        match self.kind:
            case "card":
                return sheet.with_card(self.key, self.value)
            case "stack":
                return sheet.with_validated(self.key, self.value)
            case "tick":
                return sheet.ticked(self.key, self.value)
            case "stacks":
                validated = [space for space in self.value if self.value[space]]
                return sheet.with_stacks(validated, self.value.keys() - validated)
            case "rule":
                return replace(sheet, **{self.key: self.value})
            case "dismiss":
                return replace(sheet, dismissed=(*sheet.dismissed, self.key))

    @property
    def claims(self) -> dict[tuple[str, str], Any]:
        """What it states. Two edits conflict when they state different things of one key."""
        if self.kind == "stacks":
            return {("stack", space): validated for space, validated in self.value.items()}
        claims: dict[tuple[str, str], Any] = {("stack" if self.kind == "tick" else self.kind, self.key): self.value}
        if self.kind == "card" and self.value in GIANTS:
            claims["giant", self.value] = self.key
        return claims


def state_of(claim: tuple[str, str], sheet: Sheet) -> tuple[Any, Text]:
    """What a sheet holds for one of an edit's claims, and that in words."""
    (kind, key), contents = claim, sheet.board.contents if sheet.board else {}
    if kind == "card":
        content = contents.get(key, "empty")
        return content, Text("{space}: {card}", space=space_name(key), card=card_name(content))
    if kind == "giant":
        space = next((at for at, content in contents.items() if content == key), None)
        return space, Text("{space}: {card}", space=space_name(space), card=card_name(key)) if space else card_name(key)
    if kind == "stack":
        validated = sheet.board is not None and key in sheet.board.validated
        state = Text("validated") if validated else Text("not validated")
        return validated, Text("{space}: {card}", space=space_name(key), card=state)
    return getattr(sheet, key, None), Text("the round or an expansion")
