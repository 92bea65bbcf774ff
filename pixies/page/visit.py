"""One browser tab's passing state. Whatever must survive a reload is in the store and the address."""

from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st

from pixies.storage.store import Store
from vision.reading import Reading


@dataclass(frozen=True)
class HeldPhoto:
    """The latest photo, in memory only, for showing it and for saving it as an example."""

    id: str
    reading: Reading
    annotated_jpeg: bytes


@dataclass
class Visit:
    store: Store
    models: Path | None
    photo: HeldPhoto | None = None
    message: str | None = None
    message_is_error: bool = False
    #: The space whose choices are open.
    picking: str | None = None
    #: The board on screen, and its revision as of this player's last tap. The screen goes on
    #: following other phones behind the camera, so an upload is checked against this instead.
    shown: tuple[str, int] | None = None
    taps: int = 0
    uploads: int = 0
    files_received: set[str] = field(default_factory=set)
    fingerprint: tuple[object, ...] = field(default_factory=tuple)

    def say(self, message: str | None, is_error: bool = False) -> None:
        self.message, self.message_is_error = message, is_error

    def go(self, **address: str) -> None:
        self.picking = None
        st.query_params.from_dict(address)
