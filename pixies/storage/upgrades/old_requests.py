"""Rewrites a request of an earlier release, which may still be waiting on a phone, as today's page would send it."""

from collections.abc import Callable
from typing import Any

#: The action of a request that has lost its meaning.
NOTHING = "do_nothing"
_Request = tuple[str, dict[str, Any]]
_REWRITTEN: dict[str, Callable[..., _Request]] = {
    "receive": lambda game=None, round=1, **rest: ("photograph", {**rest, "game": game, "round": game and round}),
    "receive_and_seat": lambda **given: ("photograph", given),
    "photograph_closer": lambda **given: ("photograph", {**given, "closer": True}),
    "confirm_stacks": lambda **given: ("vouch_for", {**given, "codes": []}),
    "set_validated": lambda space="", validated=None, **rest: (
        "vouch_for",
        {**rest, "codes": [], "validated": {str(space): validated}},
    ),
    "undo_in_round": lambda **given: ("undo", given),
    "redo_in_round": lambda **given: ("redo", given),
    "undo_in_game": lambda **given: ("undo", given),
    "undo_learning": lambda **given: ("undo", {**given, "deck": True}),
    "undo_deleting": lambda subject=None, **rest: ("undo", {**rest, "deletion": subject}),
    "bring_back": lambda tableau="?", **rest: ("undo", {**rest, "back_to": tableau}),
    # The dispute that this settled is now asked about on the next board that has the Giant.
    "confirm_deck": lambda **_: (NOTHING, {}),
    "come_home": lambda **_: (NOTHING, {}),
}


def up_to_date(action: str, arguments: dict[str, Any]) -> _Request:
    return _REWRITTEN[action](**arguments) if action in _REWRITTEN else (action, arguments)
