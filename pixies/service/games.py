"""Taps on a game."""

from pixies.play.facts import Clockwise, Expansion, Fact, Setting
from pixies.play.game import Game
from pixies.service.actions import Actions, Key, Reply, new_id, now
from pixies.service.boards import swap_boards
from pixies.service.players import Given, new_seats
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.tables import has_been_seated, seat_players
from pixies.storage import deleted, games, history, seats, tables
from pixies.storage.files import GoneError
from pixies.storage.upgrades.old_checks import todays_keys
from scoring.game import check_players
from scoring.round_score import ROUNDS
from scoring.typed_names import tidy_name

actions = Actions()


def begin(keeper: Scorekeeper, game: Game, given: Given | None = None, rematch_of: str | None = None) -> Game:
    if last := games.latest(keeper.db, loaded_too=False):
        keeper.delete_pictures(last)
    games.add(keeper.db, game, given is not None, rematch_of)
    said = new_seats(keeper, game, game.players, given or {})
    first = games.get(keeper.db, game.id).first_seats
    order = Clockwise(tuple(first[player] for player in game.clockwise))
    facts: list[Fact] = [
        Setting("flower_power", game.flower_power),
        Setting("little_giants", game.little_giants),
        order,
    ]
    keeper.record(said + [(game.id, fact) for fact in facts])
    return games.get(keeper.db, game.id)


@actions.add
def start_game(
    keeper: Scorekeeper,
    names: dict[str, str],
    flower_power: bool,
    little_giants: bool,
    table: str | None = None,
    board: str | None = None,
) -> Reply:
    """Starts a game. A `table` photo becomes round 1, and a single `board` goes to the first player."""
    game = begin(keeper, Game(new_id(), now(), check_players([*names.values()]), flower_power, little_giants))
    single = seats.find(keeper.db, board) if board else None
    if single and single.result.contents and not single.game_id:
        first = game.round(ROUNDS[0])[game.players[0]]
        swap_boards(keeper, single.id, single.revision, first.id, first.revision)
    if table is None:
        return Reply({"game": game.id})
    photo, first_round = tables.get(keeper.db, table), game.first_seats
    earlier = games.find(keeper.db, photo.game_id)
    if earlier and has_been_seated(keeper.journal, photo, earlier):  # another phone was quicker
        raise GoneError
    seated = [first_round[name] if name else None for name in map(tidy_name, names.values())]
    return seat_players(keeper, photo, game, seated, {})


@actions.add
def rematch(keeper: Scorekeeper, game: str) -> Reply:
    """Starts a game with the same players. If another phone has started one already, this one joins it."""
    last = games.get(keeper.db, game)
    again = Game(new_id(), now(), last.players, last.flower_power, last.little_giants, clockwise=last.clockwise)
    return Reply({"game": games.rematch_under_way(keeper.db, game) or begin(keeper, again, rematch_of=game).id})


@actions.add
def set_game_expansion(keeper: Scorekeeper, game: str, expansion: Expansion, on: bool) -> None:
    keeper.record([(games.get(keeper.db, game).id, Setting(expansion, on))])


@actions.add
def dismiss_check(keeper: Scorekeeper, game: str, key: Key) -> None:
    stored = games.get(keeper.db, game)
    keeper.record([(game, stored.dismissing(check)) for check in todays_keys(stored, [key])])


@actions.add
def delete_game(keeper: Scorekeeper, game: str) -> Reply:
    if games.exists(keeper.db, game):
        history.record(keeper.db, game, None)
        deleted.add(keeper.db, game)
    return Reply({})
