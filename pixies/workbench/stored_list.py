"""The list of the stored boards and games, whichever page stored them."""

from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection

import streamlit as st

from pixies.play.facts import FromFile
from pixies.storage import entries, history, seats
from pixies.storage.folder import DataFolder
from pixies.workbench.text import plain

_PAGE = 10


@dataclass(frozen=True)
class _Listed:
    kind: str
    id: str
    created: str
    totals: list[int]
    provisional: bool
    name: str


def file_name(db: Connection, subject: str) -> str | None:
    return next((entry.fact.name for entry in entries.about(db, subject) if isinstance(entry.fact, FromFile)), None)


def when(created: str) -> str:
    return datetime.fromisoformat(created).astimezone().strftime("%d %b, %H:%M")


def _newest(db: Connection, count: int) -> list[_Listed]:
    listed = [
        _Listed("board", seat.id, seat.created, [seat.result.total or 0], seat.result.provisional, when(seat.created))
        for seat in seats.singles(db, count)
    ]
    for game in history.summaries(db, count):
        totals, names = [own.total for own in game.results], ", ".join(own.name for own in game.results)
        listed.append(_Listed("game", game.id, game.date, totals, game.provisional, names))
    return sorted(listed, key=lambda own: -datetime.fromisoformat(own.created).timestamp())[:count]


def show_stored(folder: DataFolder) -> None:
    page = st.session_state.get("stored-page", 1)
    with folder.database.transaction() as db:
        newest = _newest(db, page * _PAGE + 1)
        shown = [(own, file_name(db, own.id) or own.name) for own in newest[(page - 1) * _PAGE :][:_PAGE]]
    with st.container(gap="xxsmall"):
        for own, name in shown:
            total = f"{len(own.totals)} players" if own.kind == "game" else f"{own.totals[0]} points"
            st.button(
                f"{plain(name)} · {total}" + " **?**" * own.provisional,
                key=f"open-{own.id}",
                on_click=st.query_params.from_dict,
                args=({own.kind: own.id},),
                width="stretch",
                wrap=True,
                size="small",
            )
    if page > 1 or len(newest) > _PAGE:
        st.pagination(page + (len(newest) > page * _PAGE), key="stored-page", max_visible_pages=4)
