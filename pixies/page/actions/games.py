"""Taps on a game, and on a photo of its table."""

from collections.abc import Sequence
from dataclasses import replace

from pixies.page.actions.registry import Actions, Reply
from pixies.page.markup import address
from pixies.play.game import Game
from pixies.storage import entries, games, photos, tables
from pixies.storage.desk import Desk
from pixies.storage.files import GoneError
from pixies.storage.steps import History
from pixies.storage.tables import TablePhoto
from scoring.game import tidy_name
from scoring.round_score import ROUNDS

actions = Actions()


@actions.add
def start_game(
    desk: Desk, names: dict[str, str], flower_power: bool, little_giants: bool, table: str | None = None
) -> Reply:
    """With a `table` photo, the names go with its tableaux, and it is the first round."""
    game = games.get(desk.db, games.create(desk.db, list(names.values()), flower_power, little_giants))
    if table is None:
        return Reply(address(game=game.id))
    photo, first_round = tables.get(desk.db, table), game.round(ROUNDS[0])
    if photo.game_id:  # another phone has started its game
        raise GoneError
    seated = [first_round[name].id if name else None for name in map(tidy_name, names.values())]
    reply = _seat(desk, photo, game, seated, {})
    single = entries.find(desk.db, str(photo.entry_id))
    if single and len(History(desk.db, single).steps) == 1:  # nobody has corrected it, so the game has it all
        entries.delete_single(desk.db, single.id)
        photos.delete_unused(desk.db)
    return reply


@actions.add
def rematch(desk: Desk, game: str) -> Reply:
    last = games.get(desk.db, game)
    again = games.get(desk.db, games.create(desk.db, last.players, last.flower_power, last.little_giants))
    games.update(desk.db, replace(again, seats=tuple(map(tidy_name, last.seats))))
    return Reply(address(game=again.id))


@actions.add
def seat_table(desk: Desk, table: str, seated: dict[str, str | None], seen: dict[str, int]) -> Reply:
    """`seated` gives each tableau's entry, in order, and `seen` each entry's revision."""
    photo = tables.get(desk.db, table)
    return _seat(desk, photo, games.get(desk.db, str(photo.game_id)), list(seated.values()), seen)


def _seat(desk: Desk, table: TablePhoto, game: Game, seated: Sequence[str | None], seen: dict[str, int]) -> Reply:
    players = {entry.id: player for player, entry in game.round(table.round_number).items()}
    if not {*seated} <= {*players, None}:
        raise GoneError
    sheets = {}
    for entry_id, photo_id in zip(seated, table.photo_ids, strict=False):
        if entry_id:
            sheet = photos.sheet_with(desk.db, entries.get(desk.db, entry_id).sheet, photo_id)
            sheets[entry_id] = (seen.get(entry_id, 0), sheet)
    desk.start(sheets)
    tables.mark_seated(desk.db, table, game.id, list(seated))
    if sheets.keys() == players.keys():
        games.update(desk.db, replace(games.get(desk.db, game.id), seats=tuple(players[entry] for entry in sheets)))
    return Reply(address(game=game.id, round=table.round_number))


@actions.add
def delete_table(desk: Desk, table: str) -> Reply:
    photo = tables.get(desk.db, table)
    tables.delete(desk.db, table)
    photos.delete_unused(desk.db)
    return Reply(address(game=photo.game_id, board=photo.entry_id))


@actions.add
def set_game_expansion(desk: Desk, game: str, expansion: str, on: bool) -> None:
    stored = games.get(desk.db, game)
    games.update(
        desk.db, replace(stored, flower_power=on) if expansion == "flower_power" else replace(stored, little_giants=on)
    )


@actions.add
def dismiss_check(desk: Desk, game: str, key: str) -> None:
    stored = games.get(desk.db, game)
    games.update(desk.db, replace(stored, dismissed=tuple(sorted({*stored.dismissed, key[:40]}))))
    _settle_all(desk, game)


@actions.add
def rename_players(desk: Desk, game: str, names: dict[str, str], added: str = "") -> Reply:
    games.rename_players(desk.db, games.get(desk.db, game), names)
    if tidy_name(added):
        games.add_player(desk.db, games.get(desk.db, game), added)
    return Reply(address(game=game))


@actions.add
def delete_player(desk: Desk, game: str, name: str) -> Reply:
    games.remove_player(desk.db, games.get(desk.db, game), name)
    photos.delete_unused(desk.db)
    _settle_all(desk, game)
    return Reply(address(game=game))


def _settle_all(desk: Desk, game: str) -> None:
    for round_number in ROUNDS:
        desk.settle(game, round_number)


@actions.add
def delete_game(desk: Desk, game: str) -> Reply:
    games.delete(desk.db, game)
    photos.delete_unused(desk.db)
    return Reply(address())
