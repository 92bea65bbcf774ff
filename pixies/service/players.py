"""Taps on a game's players. A player is known by their seats, whatever they are called."""

from collections.abc import Iterable, Mapping, Sequence

from pixies.play.conflicts import ConflictError
from pixies.play.facts import Fact, Named, Seated, Statements
from pixies.play.game import Game, Seat
from pixies.play.journal import NOBODY
from pixies.play.result import Result, Rules
from pixies.service.actions import Actions, Reply, new_id
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import games, seats
from scoring.errors import GameError
from scoring.game import check_players
from scoring.round_score import ROUNDS
from scoring.text import Text
from scoring.typed_names import tidy_name

actions = Actions()
#: What a file says of each tableau, by round and player.
Given = Mapping[tuple[int, str], Sequence[Fact]]


def new_seats(keeper: Scorekeeper, game: Game, players: Iterable[str], given: Given) -> Statements:
    said: Statements = []
    for number, player in ((number, player) for number in ROUNDS for player in players):
        seat_id, tableau = new_id(), new_id()
        seats.save(keeper.db, Seat(seat_id, game.created, Result(tableau, Rules(number)), game.id, player))
        said += [(seat_id, Seated(tableau)), *((tableau, fact) for fact in given.get((number, player), ()))]
    return said


@actions.add
def rename_players(
    keeper: Scorekeeper, game: str, names: dict[str, str], added: str = "", seats_of: dict[str, str] | None = None
) -> Reply:
    """`names` maps each name on the screen to what was typed, and `seats_of` maps it to a seat of that player."""
    return _edit(keeper, games.get(keeper.db, game), {**names}, added, seats_of or {})


@actions.add
def delete_player(
    keeper: Scorekeeper,
    game: str,
    name: str,
    names: dict[str, str] | None = None,
    added: str = "",
    seats_of: dict[str, str] | None = None,
) -> Reply:
    """Whatever was typed in the other fields counts too."""
    return _edit(keeper, games.get(keeper.db, game), {**(names or {}), name: None}, added, seats_of or {})


def _edit(keeper: Scorekeeper, game: Game, typed: dict[str, str | None], added: str, seats_of: dict[str, str]) -> Reply:
    """Applies the `typed` names. A name of None removes that player."""
    now_called = {seat.id: seat.player for seat in game.seats}
    wanted: dict[str, str | None] = {player: tidy_name(player) for player in game.players}
    for old, new in ((old, new and tidy_name(new)) for old, new in typed.items()):
        if new == old:
            continue
        player = now_called.get(seats_of[old]) if old in seats_of else old
        if new == "":
            raise GameError(Text("A player needs a name."))
        if player not in wanted:
            raise GameError(Text("Another phone renamed or removed {player} meanwhile.", player=old))
        if player not in (old, new) and not keeper.overrule:
            raise _renamed_meanwhile(game, old, player, typed, added, seats_of)
        wanted[player] = new
    staying = [name for name in wanted.values() if name]
    joining = check_players([*staying, added])[len(staying) :]
    own_seats = {player: tuple(game.round(number)[player].id for number in ROUNDS) for player in game.players}
    said: Statements = [(game.id, Named(own_seats[old], new)) for old, new in wanted.items() if new != old]
    for player in joining:
        said += (opening := new_seats(keeper, game, [player], {}))
        said.append((game.id, Named(tuple(seat for seat, _ in opening), player)))
    if said and not keeper.journal.facts(game.id, Named):  # the first Undo needs the names to go back to
        keeper.note([(game.id, Named(ids, player)) for player, ids in own_seats.items()], author=NOBODY)
    if said:
        keeper.record(said)
    return Reply({"game": game.id})


def _renamed_meanwhile(
    game: Game, old: str, player: str, typed: dict[str, str | None], added: str, seats_of: dict[str, str]
) -> ConflictError:
    """Builds the conflict. If the other phone's name is kept, the rest of the change is still made."""
    rest = {name: new for name, new in typed.items() if name != old}
    names, removed = {name: new for name, new in rest.items() if new is not None}, [n for n in rest if rest[n] is None]
    message = Text("Another phone renamed {player} to {name} meanwhile.", player=old, name=player)
    conflict = ConflictError(message)
    if typed[old] is None:
        choices = Text("Keep {player}", player=player), Text("Remove {player}", player=player)
        conflict = ConflictError(message, *choices)
    arguments = {"game": game.id, "names": names, "added": added, "seats_of": seats_of}
    conflict.rest = ("delete_player", {**arguments, "name": removed[0]}) if removed else ("rename_players", arguments)
    return conflict
