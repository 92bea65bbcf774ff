"""Score: photos in, and the board, round or game of the address."""

from urllib.parse import urlencode

import streamlit as st

from pixies.play.game import Game, Seat
from pixies.storage import games, seats
from pixies.storage.files import home
from pixies.storage.folder import DataFolder, data_folder
from pixies.workbench.app import phone_address
from pixies.workbench.board_menu import keep_buttons
from pixies.workbench.standings import in_one_line
from pixies.workbench.stored_list import file_name, when
from pixies.workbench.tab import Tab, show_messages, this_tab
from pixies.workbench.text import plain
from pixies.workbench.view import SCORE, open_address, show_view, toolbar
from pixies.workbench.webcam import webcam_photo
from pixies.workbench.welcome import welcome

_OF_A_SCREEN = ("board", "table", "game", "round", "view")


def show_tools(tab: Tab, folder: DataFolder, seat: Seat | None, game: Game | None, address: dict[str, str]) -> None:
    with folder.database.transaction() as db:
        name = seat and (file_name(db, seat.id) or f"Board of {when(seat.created)}")
    st.button("New photo", "new-photo", icon=":material/photo_camera:", on_click=open_address, args=(tab, SCORE, {}))
    st.markdown(in_one_line(game) if game else f"**{plain(name)}**" if name else "", width="stretch", wrap=False)
    with st.popover("More"):
        if seat and name:
            keep_buttons(tab, folder, seat, name)
        st.link_button("Open on the phone page", phone_address(urlencode(address)), icon=":material/smartphone:")


def show_screen() -> None:
    tab, folder = this_tab(), data_folder(home())
    address = {field: st.query_params[field] for field in _OF_A_SCREEN if field in st.query_params}
    tools = toolbar()
    dropped = show_view(SCORE, {"view": "drop"}, webcam_photo())
    show_messages(tab, (address, folder.database.change_count()))
    if not address:
        tools.subheader("Score a photo", anchor=False)
        return welcome(folder, dropped)
    with folder.database.transaction() as db:
        seat = seats.find(db, address.get("board", ""))
        game = games.find(db, seat.game_id if seat else address.get("game"))
    with tools:
        show_tools(tab, folder, seat, game, address)


show_screen()
