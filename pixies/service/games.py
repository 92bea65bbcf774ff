"""Taps on a game."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from pixies.play.conflicts import ConflictError
from pixies.play.derive import unanswered
from pixies.play.facts import Clockwise, Expansion, Fact, Seated, Setting, Statements
from pixies.play.game import Game, Seat, expansions_shown
from pixies.play.journal import NOBODY
from pixies.play.result import Result, Rules
from pixies.service.actions import Actions, Key, Reply, Seen, new_id, now
from pixies.service.boards import swap_boards
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.tables import has_been_seated, seat_players
from pixies.storage import entries, games, photos, seats, tables, unreachable
from pixies.storage.files import GoneError
from scoring.errors import GameError
from scoring.game import MAX_PLAYERS, check_player_count, check_players
from scoring.round_score import ROUNDS
from scoring.text import Text
from scoring.typed_names import tidy_name

actions = Actions()
#: What a file says of each tableau, by round and player.
Given = Mapping[tuple[int, str], Sequence[Fact]]


def begin(keeper: Scorekeeper, game: Game, given: Given | None = None, rematch_of: str | None = None) -> Game:
    if last := games.latest(keeper.db, loaded_too=False):
        keeper.delete_pictures(last)
    games.add(keeper.db, game, given is not None, rematch_of)
    said = _new_seats(keeper, game, game.players, given or {})
    first = games.get(keeper.db, game.id).first_seats
    order = Clockwise(tuple(first[player] for player in game.clockwise))
    facts: list[Fact] = [
        Setting("flower_power", game.flower_power),
        Setting("little_giants", game.little_giants),
        order,
    ]
    keeper.record(said + [(game.id, fact) for fact in facts])
    return games.get(keeper.db, game.id)


def _new_seats(keeper: Scorekeeper, game: Game, players: Iterable[str], given: Given) -> Statements:
    said: Statements = []
    for number, player in ((number, player) for number in ROUNDS for player in players):
        seat_id, tableau = new_id(), new_id()
        seats.save(keeper.db, Seat(seat_id, game.created, Result(tableau, Rules(number)), game.id, player))
        said += [(seat_id, Seated(tableau)), *((tableau, fact) for fact in given.get((number, player), ()))]
    return said


@actions.add
def start_game(
    keeper: Scorekeeper,
    names: dict[str, str],
    flower_power: bool,
    little_giants: bool,
    table: str | None = None,
    board: str | None = None,
) -> Reply:
    """With a `table` photo, the names go with its tableaux, and it is round 1. A single `board` is the first name's."""
    game = begin(keeper, Game(new_id(), now(), check_players([*names.values()]), flower_power, little_giants))
    single = seats.find(keeper.db, board) if board else None
    if single and single.result.contents and not single.game_id:
        first = game.round(ROUNDS[0])[game.players[0]]
        swap_boards(keeper, single.id, single.revision, first.id, first.revision)
    if table is None:
        return Reply({"game": game.id})
    photo, first_round = tables.get(keeper.db, table), game.first_seats
    earlier = games.find(keeper.db, photo.game_id)
    if earlier and has_been_seated(keeper.journal, photo, earlier):  # by another phone
        raise GoneError
    seated = [first_round[name] if name else None for name in map(tidy_name, names.values())]
    return seat_players(keeper, photo, game, seated, {})


def unnamed_game(player_count: int, flower_power: bool, little_giants: bool) -> Game:
    players = tuple(f"Player {number}" for number in range(1, player_count + 1))
    return Game(new_id(), now(), players, flower_power, little_giants)


def score_table(keeper: Scorekeeper, table: str) -> Reply:
    """Makes a table's photo round 1 of a game, with no names asked. It displaces no game that is being played."""
    keeper = Scorekeeper(keeper.db, keeper.home, NOBODY)  # one Undo too many must not empty the table
    photo = tables.get(keeper.db, table)
    if photo.game_id:
        raise GoneError
    boards = {own: unanswered(photos.sighting(keeper.db, own)).board for own in photo.photo_ids}
    fullest = sorted(boards, key=lambda own: -len(boards[own].contents))[:MAX_PLAYERS]
    game = begin(keeper, unnamed_game(len(fullest), **expansions_shown(boards.values())), given={})
    free = iter(game.first_seats.values())
    return seat_players(keeper, photo, game, [next(free) if own in fullest else None for own in boards], {})


def move_round(keeper: Scorekeeper, game: str, number: int, to: int, seen: Mapping[str, Seen]) -> Reply:
    """Every board of a round, with its photo of the table."""
    stored = games.get(keeper.db, game)
    moving, places = stored.round(number), stored.round(to)
    for seat in places.values():
        keeper.check_unchanged(seat, seen.get(seat.id, 0))
    said = keeper.seating({places[player].id: seat.result.tableau for player, seat in moving.items()})
    if table := stored.table_of(number):
        said.append((game, replace(table, round_number=to)))
    keeper.record(said, max(seen.values()))
    return Reply({"game": game, "round": to})


@actions.add
def rematch(keeper: Scorekeeper, game: str) -> Reply:
    """A second phone joins the one that has begun."""
    last = games.get(keeper.db, game)
    again = Game(new_id(), now(), last.players, last.flower_power, last.little_giants, clockwise=last.clockwise)
    return Reply({"game": games.rematch_under_way(keeper.db, game) or begin(keeper, again, rematch_of=game).id})


@actions.add
def set_game_expansion(keeper: Scorekeeper, game: str, expansion: Expansion, on: bool) -> None:
    keeper.record([(games.get(keeper.db, game).id, Setting(expansion, on))])


@actions.add
def dismiss_check(keeper: Scorekeeper, game: str, key: Key) -> None:
    keeper.record([(game, fact) for fact in games.get(keeper.db, game).dismissing(key)])


@actions.add
def rename_players(
    keeper: Scorekeeper, game: str, names: dict[str, str], added: str = "", seats_of: dict[str, str] | None = None
) -> Reply:
    """`names` maps those that the player saw to what they typed, and `seats_of` to a seat of each."""
    stored = games.get(keeper.db, game)
    renamed = {player: tidy_name(player) for player in stored.players}  # an earlier release kept more of a name
    now_called = {seat.id: seat.player for seat in stored.seats}
    for old, new in ((old, tidy_name(new)) for old, new in names.items() if tidy_name(new) != old):
        player = now_called.get((seats_of or {}).get(old, ""), old)
        if not new:
            raise GameError(Text("A player needs a name."))
        if player not in renamed:
            raise GameError(Text("Another phone renamed or removed {player} meanwhile.", player=old))
        if player not in (old, new) and not keeper.overrule:
            raise ConflictError(Text("Another phone renamed {player} to {name} meanwhile.", player=old, name=player))
        renamed[player] = new
    players = check_players([*renamed.values(), added])
    for own in stored.seats:
        seats.save(keeper.db, replace(own, player=renamed[own.player]))
    said = _new_seats(keeper, stored, players[len(renamed) :], {})
    games.set_players(keeper.db, stored, players)
    keeper.derive([], [game], keeper.note(said))
    return Reply({"game": game})


@actions.add
def delete_player(keeper: Scorekeeper, game: str, name: str) -> Reply:
    stored = games.get(keeper.db, game)
    if name not in stored.players:
        raise GameError(Text("Another phone renamed or removed {player} meanwhile.", player=name))
    check_player_count(len(stored.players) - 1)
    games.set_players(keeper.db, stored, tuple(player for player in stored.players if player != name))
    leaving = [own for own in stored.seats if own.player == name]
    for own in leaving:
        seats.delete(keeper.db, own.id)
    keeper.derive([own for own in leaving if own.result.contents], [game], entries.next_revision(keeper.db))
    unreachable.delete_rows(keeper.db)
    return Reply({"game": game})


@actions.add
def delete_game(keeper: Scorekeeper, game: str) -> Reply:
    games.delete(keeper.db, game)
    unreachable.delete_rows(keeper.db)
    return Reply({})
