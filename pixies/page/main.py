"""One run of the page: show the screen, and carry out taps and uploads."""

from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

import streamlit as st

from pixies.page.actions import ACTIONS, receive_file
from pixies.page.markup import render
from pixies.page.screens import Screen, screen_for
from pixies.page.visit import Visit
from pixies.storage.files import StorageError
from pixies.storage.store import GoneError, Store
from scoring.errors import PixiesError

_POLL_SECONDS = 2


@cache
def _static(name: str) -> str:
    return files("pixies.page").joinpath("static", name).read_text(encoding="utf-8")


def show_page(models: Path | None = None) -> None:
    st.set_page_config("Pixies Scorer", _static("icon.svg"))
    st.html(f"<style>{_static('frame.css')}</style>")
    try:
        if "visit" not in st.session_state:
            st.session_state.visit = Visit(Store(), models)
        visit: Visit = st.session_state.visit
        visit.fingerprint = visit.store.fingerprint()
        screen = _screen(visit)
    except StorageError as error:
        st.text(str(error))
        return
    component = st.components.v2.component("pixies_screen", css=_static("screen.css"), js=_static("screen.js"))

    def mount(part: str) -> None:
        html = render(screen.template, part, {**screen.values, "visit": visit})
        data = {"html": html, "taps": visit.taps, "place": [visit.uploads, st.query_params.to_dict()]}
        component(key=part, data=data, on_tap_change=partial(_tapped, visit, part))

    mount("above")
    if screen.upload_label:
        # No file types are named: Android may hide the camera for an image-only input.
        key = f"upload{visit.uploads}"
        with st.container(key="quiet-upload" if screen.values.get("board") else "main-upload"):
            st.file_uploader(screen.upload_label, key=key, on_change=_uploaded, args=(visit, key))
    mount("below")
    _follow_other_phones(visit)


def _screen(visit: Visit) -> Screen:
    try:
        return screen_for(visit, st.query_params.to_dict())
    except GoneError as error:
        visit.say(str(error), is_error=True)
        visit.go()
        return screen_for(visit, {})


def _attempt(visit: Visit, step: Callable[[], None]) -> None:
    visit.taps += 1
    visit.say(None)
    visit.shown = None
    try:
        step()
    except PixiesError as error:
        visit.say(str(error), is_error=True)


def _tapped(visit: Visit, part: str) -> None:
    if arguments := dict(st.session_state[part].get("tap") or {}):
        _attempt(visit, partial(ACTIONS[arguments.pop("action")], visit, **arguments))


def _uploaded(visit: Visit, key: str) -> None:
    # A spent uploader can report its file again, once the player is on another screen.
    if (file := st.session_state.get(key)) and file.file_id not in visit.files_received:
        visit.files_received.add(file.file_id)
        visit.uploads += 1  # a new key empties the uploader
        _attempt(visit, partial(receive_file, visit, file.name, file.getvalue(), visit.shown))


@st.fragment(run_every=_POLL_SECONDS)
def _follow_other_phones(visit: Visit) -> None:
    try:
        changed = visit.store.fingerprint() != visit.fingerprint
    except StorageError:
        changed = True
    if changed:
        st.rerun()
