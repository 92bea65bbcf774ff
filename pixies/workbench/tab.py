"""What one browser tab has been told, and has clicked. Taps on a board do not come here."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st

from pixies.workbench.text import plain
from scoring.errors import PixiesError

DOUBLE_CLICK_SECONDS = 0.5


@dataclass
class Tab:
    """Streamlit may end a run wherever session state is touched, so a click writes to this plain object instead."""

    errors: list[str] = field(default_factory=list)
    #: What was on the screen when the errors were last shown, and how many they were.
    errors_shown: tuple[object, int] = (None, 0)
    news: list[str] = field(default_factory=list)
    last_click: float = -math.inf
    #: By the path of each Streamlit screen: the last address that a click has asked for, with an id.
    asked_for: dict[str, dict[str, str]] = field(default_factory=dict)

    def dismiss_errors(self) -> None:
        self.errors, self.errors_shown = [], (None, 0)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except PixiesError as error:
            self.errors.append(str(error))

    def once(self, act: Callable[[], object]) -> Callable[[], None]:
        """Lets a click count once.

        The second half of a double click may land on this button, or on the next in its place.
        """
        unused = [act]

        def clicked() -> None:
            if unused and (now := time.monotonic()) - self.last_click >= DOUBLE_CLICK_SECONDS:
                self.last_click = now
                unused.pop()()

        return clicked


def this_tab() -> Tab:
    tab: Tab = st.session_state.setdefault("tab", Tab())
    return tab


def show_messages(tab: Tab, about: object) -> None:
    """Shows the messages at the foot of the window, which is always in sight.

    An error goes once what it was `about` has changed.
    """
    if tab.errors_shown[0] != about:
        del tab.errors[: tab.errors_shown[1]]
    tab.errors_shown = about, len(tab.errors)
    if tab.errors:
        with st.bottom, st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.error("\n\n".join(map(plain, dict.fromkeys(tab.errors))), icon=":material/error:")
            st.button("Dismiss", on_click=tab.dismiss_errors)
    while tab.news:
        st.toast(plain(tab.news.pop(0)))
