"""Score: photos in, and the board of `?board=`, or a round of `?game=`, to correct."""

from functools import partial
from pathlib import PurePath

import segno
import streamlit as st

from pixies.measuring import datasets
from pixies.play.asks import asks_at, asks_of_round
from pixies.play.board_files import board_file
from pixies.play.game import EXPANSIONS, Game, Seat
from pixies.play.warnings import ADVICE
from pixies.service import boards, players, saving_examples, undo
from pixies.service import games as game_actions
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.undo_words import change_of, what_was_deleted
from pixies.storage import deleted, games, photos, seats, tables
from pixies.storage.files import GoneError, home
from pixies.storage.folder import data_folder
from pixies.words.breakdown import TITLES, Line, breakdown
from pixies.workbench import pictures, stored_board
from pixies.workbench.app import is_the_owners, phone_address, phones
from pixies.workbench.board import seat_tabs, show_board, show_photo
from pixies.workbench.desk import Desk, show_messages, showing
from pixies.workbench.dropping import ask_for_photos, read_waiting
from pixies.workbench.questions import about_a_round, ask_next
from pixies.workbench.stored_list import file_name, show_stored, when
from pixies.workbench.text import plain
from scoring.errors import PixiesError
from scoring.game import MAX_NAME_LENGTH
from scoring.round_score import ROUNDS

_POLL_SECONDS = 2
_WELCOME_WIDTH = 680


def open_board(seat_id: str) -> None:
    st.query_params.from_dict({"board": seat_id})


def scored_rounds(game: Game) -> list[int]:
    return [number for number in ROUNDS if len(game.unscored(number)) < len(game.players)]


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
    for notice in (notice for notice in result.notices if notice.code in ADVICE):
        st.caption(plain(notice.message))


def keep_buttons(desk: Desk, seat: Seat, name: str) -> None:
    result = seat.result
    with desk.folder.database.transaction() as db:
        is_example = any(photos.example(db, photo) for photo in result.photos)
        can_be_example = photos.can_be_an_example(db, result.photo)
    if result.score:
        saved_as = f"{PurePath(name).stem}.json" if "." in name and not seat.game_id else "pixies-board.json"
        content = board_file(result)
        st.download_button("Board file", content, saved_as, on_click="ignore", icon=":material/download:")
    if is_example:
        st.button("Delete the example", on_click=desk.on_click(saving_examples.delete_example, seat.id))
    elif can_be_example:
        save = desk.on_click(saving_examples.save_example, seat.id)
        st.button("Save as an example", icon=":material/bookmark_add:", on_click=save)
    if can_be_example and is_the_owners() and datasets.is_a_checkout():
        add = desk.tab.once(lambda: add_to_the_datasets(desk, seat, name))
        st.button("Add to datasets", icon=":material/fact_check:", on_click=add)


def add_to_the_datasets(desk: Desk, seat: Seat, name: str) -> None:
    result, picture = seat.result, pictures.of_photo(desk.folder, seat.result.photo or "")
    with desk.tab.showing_errors():
        if result.cards_in_doubt or not picture:
            raise PixiesError("Answer this board's questions first; a test needs the true board.")
        desk.tab.news.append(datasets.add(name, picture.jpeg, [result.board]))


def more_buttons(desk: Desk, seat: Seat, game: Game | None, name: str) -> None:
    def delete() -> None:
        if desk.do(game_actions.delete_game, game.id) if game else desk.do(boards.delete_board, seat.id):
            st.query_params.clear()

    with st.popover("More", key=f"more-{seat.id}", size="small"):
        keep_buttons(desk, seat, name)
        st.link_button("Open on the phone page", phone_address(f"board={seat.id}"), icon=":material/smartphone:")
        what = "this game, with every round and photo" if game else "this board and its photo"
        is_sure = st.checkbox(f"Delete {what}", key=f"sure-{seat.id}")
        st.button("Delete", icon=":material/delete:", disabled=not is_sure, on_click=delete)


def offer_table(desk: Desk, seat: Seat) -> None:
    with desk.folder.database.transaction() as db:
        table = tables.behind(db, seat.id)

    def seat_all() -> None:
        if table and (reply := desk.do(game_actions.score_table, table.id)) and reply.go:
            st.query_params.from_dict({"game": str(reply.go["game"])})

    if table:
        st.button(f"Score all {len(table.photo_ids)} players", type="primary", on_click=seat_all)


def total_of(seat: Seat) -> str:
    return "No score" if seat.result.total is None else str(seat.result.total) + " ?" * seat.result.provisional


def show_seat(desk: Desk, seat: Seat, game: Game | None) -> None:
    with desk.folder.database.transaction() as db:
        name = file_name(db, game.id if game else seat.id) or f"{'Game' if game else 'Board'} of {when(seat.created)}"
    board, asks = stored_board.shown(desk, seat), asks_at(seat, game)
    question_side, board_side, photo_side = st.columns([1.05, 3.5, 1])  # on a phone they follow one another
    with question_side, st.container(gap="xsmall"):
        ask_next(board, asks, partial(about_a_round, desk, game))
        st.subheader(plain(name), anchor=False)
        if game:
            in_round = game.round(seat.round_number).values()
            # Not in the tabs' names: a tab that is renamed is drawn anew, and drops a click that is under way.
            st.markdown(" · ".join(f"{plain(other.player)}: **{total_of(other)}**" for other in in_round))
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
        st.subheader(total + " :orange-badge[provisional]" * seat.result.provisional, anchor=False)
        stored_board.show_undo(desk, seat, game)
        more_buttons(desk, seat, game, name)
        st.button("New photo", icon=":material/photo_camera:", on_click=st.query_params.clear, size="small")


def offer_deleted(desk: Desk) -> None:
    with desk.folder.database.transaction() as db:
        lately = {subject: what_was_deleted(games.players_of(db, subject)) for subject in deleted.lately(db)}
    for subject, words in lately.items():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(plain(words))
            st.button("Undo", f"undo-{subject}", on_click=desk.on_click(game_actions.undo_deleting, subject))


def show_invitation() -> None:
    with st.popover("Invite a phone", icon=":material/qr_code:"):
        if not (links := phones().links):
            st.markdown(f"Stop the scorer, and start it again with `{phones().flag}` at the end of the command.")
            return
        st.image(segno.make(links[0]).png_data_uri(scale=6), alt="QR code that lets a phone in")
        st.caption("Whoever has this link can see and change your games.")
        st.code(links[0], None)


def welcome(desk: Desk) -> None:
    st.title("Score a photo", anchor=False)
    st.markdown("It can show one finished tableau or the whole table. What you score shows on the phone page too.")
    ask_for_photos()
    with st.container(horizontal=True):
        st.link_button("The phone page", phone_address(), icon=":material/smartphone:")
        if is_the_owners():
            show_invitation()
    offer_deleted(desk)
    show_stored(desk.folder)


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
