"""Requests that no page sends any more, and that may still be waiting on a phone."""

from pixies.service.actions import Actions, Reply, Seen
from pixies.service.boards import tick, vouch_for
from pixies.service.scorekeeper import Scorekeeper

actions = Actions()


@actions.add
def confirm_stacks(keeper: Scorekeeper, board: str, seen: Seen, validated: dict[str, bool] | None = None) -> None:
    vouch_for(keeper, board, seen, [], validated=validated)


@actions.add
def set_validated(keeper: Scorekeeper, board: str, seen: Seen, space: str, validated: bool) -> None:
    tick(keeper, board, seen, space, validated)


@actions.add
def confirm_deck(_keeper: Scorekeeper) -> Reply:
    """Its dispute is now asked about on the next board that has the Giant."""
    return Reply({"view": "deck"})
