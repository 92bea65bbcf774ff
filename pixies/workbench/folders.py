"""Asks which photos to work on: the saved examples, or a folder of this computer."""

import os
from pathlib import Path

import streamlit as st

from pixies.storage import examples
from pixies.storage.files import home
from pixies.workbench.text import readable

_EXAMPLES, _FOLDER = "The saved examples", "A folder"
NO_EXAMPLES = "There is no saved example yet. Save one on the Score screen, or choose a folder in the sidebar."


def examples_folder() -> Path:
    return (home() / examples.FOLDER).resolve()


def typed_folder(typed: str) -> Path | None:
    """A file manager may copy a path with quotes round it."""
    name = typed.replace("\0", "").strip().strip("\"'")
    return Path(os.path.realpath(os.path.expanduser(name))) if name else None  # noqa: PTH111 (never raises)


def preselect(screen: str, folder: Path) -> None:
    st.session_state[f"{screen}-source"] = _EXAMPLES if folder == examples_folder() else _FOLDER
    st.session_state[f"{screen}-folder"] = "" if folder == examples_folder() else readable(folder)


def choose_folder(screen: str, at_first: Path | None) -> Path | None:
    """Gives None until a folder has been typed."""
    if f"{screen}-source" not in st.session_state:
        preselect(screen, at_first or examples_folder())
    if st.radio("Photos", (_EXAMPLES, _FOLDER), key=f"{screen}-source") == _EXAMPLES:
        return examples_folder()
    return typed_folder(st.text_input("Folder", key=f"{screen}-folder", placeholder="~/Pictures/pixies"))
