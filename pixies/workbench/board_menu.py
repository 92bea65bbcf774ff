"""The menu of a stored board: keeping it as a file, an example or a test, and deleting it."""

from pathlib import PurePath

import streamlit as st

from pixies.measuring import datasets
from pixies.play.board_files import board_file
from pixies.play.game import Game, Seat
from pixies.service import boards, saving_examples
from pixies.service import games as game_actions
from pixies.storage import photos
from pixies.workbench import pictures
from pixies.workbench.app import is_the_owners, phone_address
from pixies.workbench.desk import Desk
from scoring.errors import PixiesError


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
