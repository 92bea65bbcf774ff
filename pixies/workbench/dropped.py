"""Lists the files that came together, each with its total."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from sqlite3 import Connection
from urllib.parse import parse_qsl

import streamlit as st

from pixies.play.game import Game, expansions_shown
from pixies.service.unplaced import waits_for
from pixies.storage import entries, games, photos, seats, tables
from pixies.storage.files import GoneError
from pixies.workbench.standings import total_of
from pixies.workbench.stored_list import open_button
from pixies.workbench.text import plain
from pixies.workbench.view import DroppedFile
from scoring.round_score import ROUNDS, score
from vision.decode.sightings import unanswered


def show_dropped(db: Connection, files: Sequence[DroppedFile]) -> None:
    read = [file for file in files if file.go or file.problem]
    st.subheader(f"The last {len(files)} files", anchor=False)
    if len(read) < len(files):
        st.progress(len(read) / len(files), f"{len(read)} of {len(files)} read")
    with st.container(key="dropped", gap="xxsmall"):
        for number, file in enumerate(read):
            if file.problem:
                st.error(plain(file.problem), icon=":material/error:")
                continue
            address, totals = _as_it_is_now(db, dict(parse_qsl(str(file.go).removeprefix("?"))))
            open_button(f"{plain(file.name)} · {totals}", address, f"dropped-{number}")


def _as_it_is_now(db: Connection, address: Mapping[str, str]) -> tuple[Mapping[str, str], str]:
    """Gives where a file has gone, and its totals."""
    with suppress(GoneError):
        if "board" in address:
            return address, _of_a_board(db, address["board"])
        if "table" in address:
            return _of_a_table(db, address["table"])
        if "game" in address:
            game = games.get(db, address["game"])
            return address, _of_a_round(game, int(address["round"])) if "round" in address else _of_a_game(game)
        return address, "added to My deck"
    return address, "no longer here"


def _of_a_board(db: Connection, board: str) -> str:
    seat = seats.get(db, board)
    if seat.result.total is None:
        return "given to a player"
    game = games.find(db, seat.game_id)
    whose = f"{plain(seat.player)}, round {seat.round_number}: " if game else ""
    waits = ", waiting for its player" if waits_for(db, entries.journal(db), seat) else ""
    return f"{whose}**{total_of(seat, game)}** points{waits}"


def _of_a_table(db: Connection, table_id: str) -> tuple[Mapping[str, str], str]:
    table = tables.get(db, table_id)
    game = games.find(db, table.game_id)
    for seated in game.tables if game else ():
        if game and seated.table == table_id and seated.round_number:
            return {"game": game.id, "round": str(seated.round_number)}, _of_a_round(game, seated.round_number)
    if table.seat_id:
        return {"board": table.seat_id}, _of_a_board(db, table.seat_id)
    boards = [unanswered(photos.sighting(db, photo)).board for photo in table.photo_ids]
    flower_power = expansions_shown(boards)["flower_power"]
    totals = ", ".join(f"**{score(board, ROUNDS[0], flower_power).total}?**" for board in boards)
    return {"table": table_id}, f"{totals} as round 1, waiting for its players"


def _of_a_round(game: Game, number: int) -> str:
    totals = (f"{plain(player)} **{total_of(seat, game)}**" for player, seat in game.round(number).items())
    return f"round {number}: {', '.join(totals)}"


def _of_a_game(game: Game) -> str:
    return ", ".join(f"{plain(standing.player)} **{standing.total}**" for standing in game.standings)
