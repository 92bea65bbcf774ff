"""Requests that no page sends any more, and that may still be waiting on a phone."""

from msgspec.structs import replace

from pixies.play.answering import tick
from pixies.service.actions import Actions, Reply, Seen
from pixies.service.boards import record_answer, vouch_for
from pixies.service.camera import photograph
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.uploads import Storing, Upload

actions = Actions()
#: These take a file.
upload_actions = Actions()


@actions.add
def confirm_stacks(keeper: Scorekeeper, board: str, seen: Seen, validated: dict[str, bool] | None = None) -> None:
    vouch_for(keeper, board, seen, [], validated=validated)


@actions.add
def set_validated(keeper: Scorekeeper, board: str, seen: Seen, space: str, validated: bool) -> None:
    record_answer(keeper, board, seen, lambda result: replace(tick(result, space, validated), shown=None))


@actions.add
def confirm_deck(_keeper: Scorekeeper) -> Reply:
    """Its dispute is now asked about on the next board that has the Giant."""
    return Reply({"view": "deck"})


@upload_actions.add
def receive_and_seat(upload: Upload, name: str) -> Storing:
    """A table now waits for its players' names."""
    return photograph(upload, name)
