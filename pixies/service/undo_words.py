"""Says what an Undo would take back."""

from collections.abc import Sequence

from pixies.play import facts
from pixies.play.facts import Fact
from pixies.play.game import EXPANSIONS, SEATS
from scoring.names import card_name, space_name
from scoring.text import Plural, Text, listed


def boards_moved(step: Sequence[Fact]) -> int:
    return sum(isinstance(fact, facts.Seated) for fact in step)


def undo_takes_back(step: Sequence[Fact]) -> Text:
    return Text("Undo takes back: {change}", change=change_of(step))


def what_was_deleted(players: Sequence[str]) -> Text:
    """A single board has no players."""
    return (
        Text("The game of {players} was deleted.", players=listed(players)) if players else Text("A board was deleted.")
    )


def change_of(step: Sequence[Fact]) -> str:
    kinds, boards = {type(fact) for fact in step}, boards_moved(step)
    if named := [fact.name for fact in step if isinstance(fact, facts.Named)]:
        if named[1:]:
            return Text("the changes to the players")
        return Text("the player {name}", name=named[0]) if named[0] else Text("removing a player")
    if facts.TableSeated in kinds:
        return Plural("seating the table, {n} board", "seating the table, {n} boards", n=boards)
    if boards > 1:
        return Plural("the change to {n} board", "the change to {n} boards", n=boards)
    if facts.Photo in kinds:
        return Text("the photo")
    if facts.Typed in kinds:
        return Text("the typed score")
    if boards:
        return Text("clearing or replacing the board")
    return _answers([fact for fact in step if not isinstance(fact, facts.Redo)])


def _answers(step: Sequence[Fact]) -> str:
    match step:
        case [facts.CardAnswer(space=space, content=content)]:
            return Text("{space}: {card}", space=space_name(space), card=card_name(content))
        case [facts.StackAnswer(validated=ticks, confirms=False)] if len(ticks) == 1:
            return Text("the tick on {space}", space=space_name(*ticks))
        case [facts.Setting(name="round_number", value=number)]:
            return Text("round {number}", number=number)
        case [facts.Setting(name=rule, value=on)]:
            name = EXPANSIONS[rule]
            return Text("{expansion} on", expansion=name) if on else Text("{expansion} off", expansion=name)
        case [facts.Dismissed(key=key)] if not key.startswith(SEATS):
            return Text("letting a warning stand")
    return Text("the confirmation")
