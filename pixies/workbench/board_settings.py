"""How a stored board is scored: its round, its expansions and its players."""

from functools import partial

import streamlit as st

from pixies.play.game import EXPANSIONS, Game, Seat
from pixies.service import boards, players, undo
from pixies.service import games as game_actions
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.undo_words import change_of
from pixies.storage import tables
from pixies.workbench.desk import Desk, showing
from pixies.workbench.text import plain
from scoring.game import MAX_NAME_LENGTH
from scoring.round_score import ROUNDS


def open_board(seat_id: str) -> None:
    st.query_params.from_dict({"board": seat_id})


def scored_rounds(game: Game) -> list[int]:
    return [number for number in ROUNDS if len(game.unscored(number)) < len(game.players)]


def choose_round(desk: Desk, seat: Seat, game: Game | None) -> None:
    rounds = scored_rounds(game) if game else []

    def chosen(number: int) -> None:
        if not game:
            desk.do(boards.set_round, seat.id, seat.revision, number)
        elif len(rounds) > 1:
            open_board(game.round(number)[seat.player].id)
        else:
            desk.do(game_actions.move_round, game.id, seat.round_number, number, game.revisions)

    st.segmented_control(
        "Round",
        rounds if len(rounds) > 1 else ROUNDS,
        required=True,
        format_func=lambda number: f"Round {number}" if number == ROUNDS[0] else str(number),
        label_visibility="collapsed",
        **showing("round", seat.id, seat.round_number, chosen),
    )


def choose_expansions(desk: Desk, seat: Seat, game: Game | None) -> None:
    result = seat.result
    flower_power = result.score.flower_power if result.score else bool(result.rules.flower_power)
    for expansion, on in (("flower_power", flower_power), ("little_giants", result.rules.little_giants)):
        if game:
            changed = partial(desk.do, game_actions.set_game_expansion, game.id, expansion)
        else:
            changed = partial(desk.do, boards.set_board_expansion, seat.id, seat.revision, expansion)
        st.toggle(EXPANSIONS[expansion], **showing(expansion, seat.id, on, changed))


def name_players(desk: Desk, game: Game) -> None:
    keys = {player: f"name-{seat}-{player}" for player, seat in game.first_seats.items()}

    def rename() -> None:
        names = {player: st.session_state[key] for player, key in keys.items()}
        desk.do(players.rename_players, game.id, names, "", game.first_seats)

    with st.popover("Names", icon=":material/group:"), st.form("names", border=False):
        for number, (player, key) in enumerate(keys.items(), 1):
            st.text_input(f"Name {number}", player, MAX_NAME_LENGTH, key)
        st.form_submit_button("Rename", on_click=rename)
    with desk.folder.database.transaction() as db:
        journal = Scorekeeper(db, desk.folder.path, desk.tab.author).journal
        step = undo.facts_of_step(db, journal, undo.last_in_game(journal, game, desk.tab.author))
    if step:
        take_back = desk.on_click(undo.undo_in_game, game.id)
        st.button(plain(f"Take back {change_of(step)}"), icon=":material/undo:", on_click=take_back)


def offer_table(desk: Desk, seat: Seat) -> None:
    with desk.folder.database.transaction() as db:
        table = tables.behind(db, seat.id)

    def seat_all() -> None:
        if table and (reply := desk.do(game_actions.score_table, table.id)) and reply.go:
            st.query_params.from_dict({"game": str(reply.go["game"])})

    if table:
        st.button(f"Score all {len(table.photo_ids)} players", type="primary", on_click=seat_all)
