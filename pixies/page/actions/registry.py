"""What the modules of actions share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from scoring.text import Text

_Action = TypeVar("_Action", bound=Callable[..., Any])


@dataclass(frozen=True)
class Reply:
    """The address to `go` to, if the player has stayed where they were, and something to `say`."""

    go: str | None = None
    say: Text | None = None


class Actions(dict[str, Callable[..., Any]]):
    def add(self, action: _Action) -> _Action:
        self[action.__name__] = action
        return action
