"""Score: photos in, and the board of `?board=`, or a round of `?game=`, to correct."""

from functools import partial

import streamlit as st

from pixies.play.asks import asks_at, asks_of_round
from pixies.play.game import Game, Seat
from pixies.play.warnings import ADVICE
from pixies.storage import games, seats
from pixies.storage.files import GoneError, home
from pixies.storage.folder import data_folder
from pixies.words.breakdown import TITLES, Line, breakdown
from pixies.workbench import pictures, stored_board
from pixies.workbench.board import seat_tabs, show_board, show_photo
from pixies.workbench.board_menu import more_buttons
from pixies.workbench.board_settings import (
    choose_expansions,
    choose_round,
    name_players,
    offer_table,
    open_board,
    scored_rounds,
)
from pixies.workbench.desk import Desk, show_messages
from pixies.workbench.dropping import read_waiting
from pixies.workbench.questions import about_a_round, ask_next
from pixies.workbench.stored_list import file_name, when
from pixies.workbench.text import plain
from pixies.workbench.welcome import welcome
from scoring.names import space_name
from scoring.round_score import ROUNDS

_POLL_SECONDS = 2
_WELCOME_WIDTH = 680


def addressed(desk: Desk) -> tuple[Seat | None, Game | None]:
    """A game with no board named shows the one that is asked about next."""
    with desk.folder.database.transaction() as db:
        seat = seats.find(db, st.query_params.get("board", ""))
        game = games.find(db, seat.game_id if seat else st.query_params.get("game"))
    # A round that was moved, or moved back by an Undo, is followed.
    if game and (rounds := scored_rounds(game) or [ROUNDS[0]]) and not (seat and seat.round_number in rounds):
        number = next((number for number in rounds if str(number) == st.query_params.get("round")), rounds[-1])
        asked = [ask.seat.player for ask in asks_of_round(game, number)]
        seat = game.round(number)[seat.player if seat else (*asked, *game.players)[0]]
    return seat, game


@st.fragment(run_every=_POLL_SECONDS)
def follow_other_pages(desk: Desk) -> None:
    if desk.tab.changes_shown not in (None, desk.folder.database.change_count()):
        st.rerun()


def _sum_of(line: Line) -> str:
    terms = [term if term.isdigit() or not line.terms[1:] else f"({term})" for term in line.terms]
    return plain(" ".join(filter(None, [" + ".join(terms), line.remark])) or "none")


def show_breakdown(seat: Seat) -> None:
    result = seat.result
    if result.score:
        rows = [
            (f"**{TITLES[line.part]}** :gray[{_sum_of(line)}]", f"**{line.points:+}**")
            for line in breakdown(result.board, result.score)
        ]
        st.table(rows, border="horizontal", hide_header=True, hide_index=True, alt="Why that score")
    elif result.counted:
        st.caption("This score was typed. Choosing a card replaces it.")
    for question in result.moot:
        st.caption(f"The Giant {space_name(question.space)} may be its twin, which scores the same here.")
    for notice in (notice for notice in result.notices if notice.code in ADVICE):
        st.caption(plain(notice.message))


def total_of(seat: Seat, game: Game) -> str:
    return "No score" if seat.result.total is None else str(seat.result.total) + " ?" * game.is_in_doubt(seat)


def show_seat(desk: Desk, seat: Seat, game: Game | None) -> None:
    with desk.folder.database.transaction() as db:
        name = file_name(db, game.id if game else seat.id) or f"{'Game' if game else 'Board'} of {when(seat.created)}"
    board, asks = stored_board.shown(desk, seat), asks_at(seat, game)
    asks += [ask for ask in asks_of_round(game, seat.round_number) if not ask.seats] if game else []
    question_side, board_side, photo_side = st.columns([1.05, 3.5, 1])  # on a phone they follow one another
    with question_side, st.container(gap="xsmall"):
        ask_next(board, asks, partial(about_a_round, desk, game))
        st.subheader(plain(name), anchor=False)
        if game:
            in_round = game.round(seat.round_number).values()
            # Not in the tabs' names: a tab that is renamed is drawn anew, and drops a click that is under way.
            st.markdown(" · ".join(f"{plain(other.player)}: **{total_of(other, game)}**" for other in in_round))
            seat_tabs({other.id: other.player for other in in_round}, seat.id, open_board)
        with st.container(horizontal=True, gap="xsmall"):
            choose_round(desk, seat, game)
            choose_expansions(desk, seat, game)
            name_players(desk, game) if game else offer_table(desk, seat)
    with board_side:
        show_board(board)
    with photo_side, st.container(gap="xsmall"):
        show_photo(board)
        show_breakdown(seat)
        if seat.result.photos and (table := pictures.at_the_table(desk.folder, seat.result.photos[0])):
            st.image(pictures.inline(table), "Its place at the table", width="stretch")
    with st.bottom, st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        total = "No score yet" if seat.result.total is None else f"Total {seat.result.total}"
        is_in_doubt = game.is_in_doubt(seat) if game else seat.result.provisional
        st.subheader(total + " :orange-badge[provisional]" * is_in_doubt, anchor=False)
        stored_board.show_undo(desk, seat, game)
        more_buttons(desk, seat, game, name)
        st.button("New photo", icon=":material/photo_camera:", on_click=st.query_params.clear, size="small")


def show_screen() -> None:
    desk = Desk(data_folder(home()))
    desk.tab.changes_shown = None
    # It comes first: a run of it may reach a browser that has just cleared this screen, where any later place is gone.
    follow_other_pages(desk)
    with st.container():
        read_waiting(desk)
    desk.tab.changes_shown = desk.folder.database.change_count()
    seat, game = addressed(desk)
    show_messages(desk.tab, (seat and seat.id, desk.tab.changes_shown))
    if seat:
        return show_seat(desk, seat, game)
    with st.container(width=_WELCOME_WIDTH):
        if "board" in st.query_params or "game" in st.query_params:
            st.warning(str(GoneError()))
        welcome(desk)


show_screen()
