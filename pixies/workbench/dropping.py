"""Takes photos and files in: dropped, from the camera, or the sample."""

import io
from collections import deque
from typing import IO, Any

import streamlit as st

from pixies.service import uploads
from pixies.workbench.app import is_the_owners, phone_address, served_models
from pixies.workbench.desk import Desk, this_tab
from pixies.workbench.text import plain
from scoring.errors import PixiesError
from vision.decoding_memory import MAX_MEMORY


def _waiting() -> deque[tuple[str, IO[bytes] | None]]:
    """Each file with its name. None is the sample."""
    waiting: deque[tuple[str, IO[bytes] | None]] = st.session_state.setdefault("waiting", deque())
    return waiting


def _is_reading() -> bool:
    return bool(_waiting())


def ask_for_photos() -> None:
    # A new key empties a widget, so that the same file can be dropped again.
    turn = st.session_state.setdefault("drops", 0)
    dropped, taken = f"dropped-{turn}", f"taken-{turn}"
    seen = set[str]()

    def unseen(files: list[Any]) -> list[Any]:
        """A browser may send the files of a widget that has gone once more, with the next click."""
        new = [file for file in files if file and file.file_id not in seen]
        seen.update(file.file_id for file in new)
        return new

    def take(files: list[tuple[str, IO[bytes] | None]]) -> None:
        if not files:
            return
        if not _is_reading():
            this_tab().dismiss_errors()  # those of earlier files would seem to be about these
        _waiting().extend(files)
        st.session_state["drops"] = turn + 1

    if not is_the_owners():  # the uploader drops a file that comes while the camera has cut the websocket
        st.link_button("Take a photo", phone_address("view=camera"), type="primary", icon=":material/photo_camera:")
    st.file_uploader(
        "Choose photos, or board files",
        accept_multiple_files=True,
        key=dropped,
        on_change=lambda: take([(file.name, file) for file in unseen(st.session_state[dropped])]),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Try the sample", on_click=this_tab().once(lambda: take([("The sample", None)])))
        # A phone is on plain HTTP, where a page gets no camera.
        is_camera_on = is_the_owners() and st.toggle("Camera", key=f"camera-{turn}")
    if is_camera_on:
        st.camera_input(
            "Hold the camera above the cards",
            key=taken,
            on_change=lambda: take([("From the camera", photo) for photo in unseen([st.session_state[taken]])]),
            resolution="1080p",
        )


def read_waiting(desk: Desk) -> None:
    """Opens the first that could be read. A click meanwhile only pauses this."""
    waiting, models, is_first = _waiting(), served_models(), True
    count, bar = len(waiting), st.empty()
    while waiting:
        done = count - len(waiting)
        bar.progress(done / count, f"Reading {plain(waiting[0][0])} ({done + 1} of {count})")
        name, file = waiting.popleft()
        upload = uploads.Upload(file or io.BytesIO(), desk.folder.path, MAX_MEMORY, models)
        try:
            storing = uploads.receive(upload, name) if file else uploads.try_sample(upload)
        except PixiesError as error:
            desk.tab.errors.append(str(error))
            continue
        if (reply := desk.do(uploads.store_and_seat, storing, name)) and reply.go and is_first:
            st.query_params.from_dict({key: str(value) for key, value in reply.go.items()})
            is_first = False
    bar.empty()
