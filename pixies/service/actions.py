"""What the modules of actions share."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta

from scoring.text import Text

_Action = TypeVar("_Action", bound=Callable[..., Any])
#: A revision, as SQLite can hold it.
Seen = Annotated[int, Meta(ge=0, le=2**53)]
RoundNumber = Literal[1, 2, 3]
Key = Annotated[str, Meta(max_length=80)]


@dataclass(frozen=True)
class Reply:
    """What to `say`, and which screen to `go` to if the player has not moved on meanwhile."""

    go: Mapping[str, object] | None = None
    say: Text | None = None


class Actions(dict[str, Callable[..., Any]]):
    def add(self, action: _Action) -> _Action:
        self[action.__name__] = action
        return action


def only_deletes(action: str) -> bool:
    """Tells by an action's name whether it only deletes. Such a change is allowed even on a full disk."""
    return action.startswith(("delete_", "forget_"))


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
