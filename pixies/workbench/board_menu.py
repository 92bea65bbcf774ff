"""What the workbench adds to a board's own menu: its file under the photo's name, and making it a test."""

from pathlib import PurePath

import streamlit as st

from pixies.measuring import datasets
from pixies.play.board_files import board_file
from pixies.play.game import Seat
from pixies.storage import photos, seats
from pixies.storage.folder import DataFolder
from pixies.workbench.app import is_the_owners
from pixies.workbench.tab import Tab
from scoring.errors import PixiesError


def keep_buttons(tab: Tab, folder: DataFolder, seat: Seat, name: str) -> None:
    """Each takes the board as it is at the click, since a tap may have come after this was drawn."""

    def as_a_file() -> str:
        with folder.database.transaction() as db:
            return board_file(seats.get(db, seat.id).result)

    def add_to_the_datasets() -> None:
        with tab.showing_errors(), folder.database.transaction() as db:
            result = seats.get(db, seat.id).result
            if result.cards_in_doubt or not (picture := photos.picture(db, result.photo)):
                raise PixiesError("Answer this board's questions first; a test needs the true board.")
            if result.moot:
                raise PixiesError("First say in the score what each Giant does; a test needs the true board.")
            tab.news.append(datasets.added([datasets.add(name, picture.jpeg, [result.board])]))

    with folder.database.transaction() as db:
        can_be_a_test = photos.can_be_an_example(db, seat.result.photo)
    if seat.result.score:
        saved_as = f"{PurePath(name).stem}.json" if "." in name and not seat.game_id else "pixies-board.json"
        st.download_button("Board file", as_a_file, saved_as, on_click="ignore", icon=":material/download:")
    if can_be_a_test and is_the_owners() and datasets.is_a_checkout():
        st.button("Add to datasets", icon=":material/fact_check:", on_click=tab.once(add_to_the_datasets))
