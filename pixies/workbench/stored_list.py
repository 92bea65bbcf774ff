"""The list of the stored boards and games, whichever page stored them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection

import streamlit as st

from pixies.play.facts import FromFile
from pixies.storage import entries, history, seats
from pixies.workbench.standings import total_of
from pixies.workbench.tab import this_tab
from pixies.workbench.text import plain
from pixies.workbench.view import SCORE, open_address

_PAGE = 10


@dataclass(frozen=True)
class _Listed:
    address: dict[str, str]
    created: str
    words: str


def file_name(db: Connection, subject: str) -> str | None:
    return next((entry.fact.name for entry in entries.about(db, subject) if isinstance(entry.fact, FromFile)), None)


def when(created: str) -> str:
    return datetime.fromisoformat(created).astimezone().strftime("%d %b, %H:%M")


def _newest(db: Connection, count: int) -> list[_Listed]:
    listed = []
    for seat in seats.singles(db, count):
        name = file_name(db, seat.id) or when(seat.created)
        listed.append(_Listed({"board": seat.id}, seat.created, f"{plain(name)} · **{total_of(seat, None)}** points"))
    for game in history.summaries(db, count):
        totals = ", ".join(f"{plain(placing.name)} **{placing.total}**" for placing in game.results)
        state = " (not finished)" if not game.finished else " (provisional)" * game.provisional
        listed.append(_Listed({"game": game.id}, game.date, f"{when(game.date)} · {totals}{state}"))
    return sorted(listed, key=lambda row: -datetime.fromisoformat(row.created).timestamp())[:count]


def open_button(words: str, address: Mapping[str, str], key: str) -> None:
    st.button(words, key, on_click=open_address, args=(this_tab(), SCORE, address), width="stretch", wrap=True)


def show_stored(db: Connection) -> None:
    page = st.session_state.get("stored-page", 1)
    st.subheader("Boards and games", anchor=False)
    if not (newest := _newest(db, page * _PAGE + 1)):
        st.caption("What you score is kept here, and shows on the phone page too.")
    with st.container(key="stored", gap="xxsmall"):
        for row in newest[(page - 1) * _PAGE :][:_PAGE]:
            open_button(row.words, row.address, "open-" + "".join(row.address.values()))
    if page > 1 or len(newest) > _PAGE:
        st.pagination(page + (len(newest) > page * _PAGE), key="stored-page", max_visible_pages=4)
