"""Mounts the views that the phone page shows too. `view.js` is the browser's half."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import msgspec
import streamlit as st

from pixies.views.markup import SHEETS, render_cached
from pixies.words.translator import ENGLISH, Translator
from pixies.workbench.app import assets
from pixies.workbench.tab import Tab, this_tab

#: The paths of the Streamlit screens that show views.
SCORE, MY_DECK, LABEL = "", "deck", "label"
_KEY = "view"
_COMPONENT = st.components.v2.component(
    "pixies_view",
    js=Path(__file__).with_name("view.js").read_text(encoding="utf-8"),
    css=Path(__file__).with_name("view.css").read_text(encoding="utf-8"),
)


class DroppedFile(msgspec.Struct):
    """Until it has been read, it has neither an address to `go` to nor a `problem`."""

    name: str
    go: str | None = None
    problem: str | None = None


class _News(msgspec.Struct):
    dropped: list[DroppedFile]


def toolbar() -> "st.delta_generator.DeltaGenerator":
    """The one row above the views. The style sheets leave just that much room."""
    return st.container(key="toolbar", horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall")


def open_address(tab: Tab, path: str, address: Mapping[str, str]) -> None:
    """Asks the browser to go there. Streamlit's own `query_params` would be lost to a run that overtakes this one."""
    query = "?" * bool(address) + urlencode(address)
    tab.asked_for[path] = {"id": secrets.token_hex(4), "address": f"./{path}{query}"}


def show_view(path: str, defaults: Mapping[str, str], webcam: Mapping[str, str] | None = None) -> list[DroppedFile]:
    """Shows the screen of the address bar, on the Streamlit screen at `path`. Gives the files that last came together.

    `defaults` are the fields of the address where it has none. The browser sends the `webcam`'s photo as any other.
    """
    heard = st.session_state.get(_KEY, {}).get("news")
    data = {
        "assets": assets(),
        "styles": SHEETS,
        "html": render_cached("frame.html", Translator(ENGLISH)),
        "defaults": {**defaults},
        "webcam": webcam,
        "path": path,
        "address": st.query_params.to_dict(),
        "askedFor": this_tab().asked_for.get(path),
        "heard": heard,
    }
    _COMPONENT(key=_KEY, data=data, on_news_change=lambda: None)
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(heard or "", type=_News).dropped
    return []
