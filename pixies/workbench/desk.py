"""Carries a click to `service`, and shows what came of it."""

import math
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from pixies.play.conflicts import ConflictError
from pixies.service import players
from pixies.service.actions import Reply, only_deletes
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage.folder import DataFolder
from pixies.workbench.app import device
from pixies.workbench.text import plain
from scoring.errors import PixiesError

Action = Callable[..., Reply | None]
DOUBLE_CLICK_SECONDS = 0.5
_ERRORS_HEIGHT = 150


@dataclass
class _Shown:
    """A widget's key, and the last value that its browser is known to have."""

    key: str
    value: object


@dataclass
class Tab:
    """One browser tab's. Its author's first half is its device's, so that Undo outlives a reload.

    Streamlit may end a run wherever session state is touched, so a change writes to this plain object instead.
    """

    author: str = field(default_factory=lambda: f"{device()}.{secrets.token_hex(6)}")
    errors: list[str] = field(default_factory=list)
    #: What was on the screen when they were last shown, and how many they were.
    errors_shown: tuple[object, int] = (None, 0)
    news: list[str] = field(default_factory=list)
    conflicts: list[tuple[ConflictError, Callable[[], object], Callable[[], object] | None]] = field(
        default_factory=list
    )
    last_click: float = -math.inf
    changes_shown: int | None = None
    shown: dict[tuple[str, str], _Shown] = field(default_factory=dict)

    def dismiss_errors(self) -> None:
        self.errors, self.errors_shown = [], (None, 0)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except PixiesError as error:
            self.errors.append(str(error))

    def once(self, act: Callable[[], object]) -> Callable[[], None]:
        """For a button that goes away. A double click's second half may land on it, or on the one that moves in."""
        unused = [act]

        def clicked() -> None:
            if unused and (now := time.monotonic()) - self.last_click >= DOUBLE_CLICK_SECONDS:
                self.last_click = now
                unused.pop()()

        return clicked


def this_tab() -> Tab:
    tab: Tab = st.session_state.setdefault("tab", Tab())
    return tab


@dataclass(frozen=True)
class Desk:
    folder: DataFolder
    tab: Tab = field(default_factory=this_tab)

    def do(self, action: Action, *arguments: Any, overrule: bool = False) -> Reply | None:
        """None where it was refused."""
        try:
            with self.folder.change(adds=not only_deletes(getattr(action, "__name__", ""))) as db:
                reply = action(Scorekeeper(db, self.folder.path, self.tab.author, overrule), *arguments) or Reply()
        except ConflictError as conflict:
            rest = conflict.rest and partial(self.do, partial(players.actions[conflict.rest[0]], **conflict.rest[1]))
            self.tab.conflicts.append((conflict, partial(self.do, action, *arguments, overrule=True), rest))
        except PixiesError as error:
            self.tab.errors.append(str(error))
        else:
            self.tab.news += [reply.say] if reply.say else []
            return reply
        return None

    def on_click(self, action: Action, *arguments: Any) -> Callable[[], None]:
        return self.tab.once(partial(self.do, action, *arguments))


def showing(kind: str, subject: str, value: object, act: Callable[[Any], object]) -> dict[str, Any]:
    """The `key` and `on_change` of a widget that shows what is stored, whoever changed that.

    A browser sends all its values with every click, even those of widgets that have just changed or gone, and
    Streamlit takes an outdated one for a change. So a value from elsewhere gets a new widget, and none acts twice.
    """
    known = this_tab().shown
    if not (shown := known.get((kind, subject))) or shown.value != value:
        shown = known[kind, subject] = _Shown(f"{kind}-{secrets.token_hex(4)}-{subject}", value)
    if shown.key not in st.session_state:
        st.session_state[shown.key] = value

    def changed() -> None:
        if (chosen := st.session_state[shown.key]) != shown.value:
            shown.value = chosen
            act(chosen)

    return {"key": shown.key, "on_change": changed}


def value_now(kind: str, subject: str, stored: object) -> object:
    """Of such a widget, even if its `on_change` is still to come."""
    shown = this_tab().shown.get((kind, subject))
    return st.session_state.get(shown.key, stored) if shown else stored


def show_messages(tab: Tab, about: object) -> None:
    """At the foot of the window, which is always in sight. An error goes once what it was `about` has changed."""
    if tab.errors_shown[0] != about:
        del tab.errors[: tab.errors_shown[1]]
    tab.errors_shown = about, len(tab.errors)
    with st.bottom, st.container():
        if tab.errors:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                with st.container(height=_ERRORS_HEIGHT if tab.errors[2:] else "content", border=False, gap="xxsmall"):
                    for error in dict.fromkeys(tab.errors):
                        st.error(plain(error), icon=":material/error:")
                st.button("Dismiss", on_click=tab.dismiss_errors, size="small")
        for conflict, overrule, rest in tab.conflicts[:1]:
            message, theirs, mine = (*conflict.args, "Keep theirs", "Use mine")[:3]
            st.warning(plain(message), icon=":material/sync_problem:")
            with st.container(horizontal=True):
                st.button(theirs, key=f"theirs-{id(conflict)}", on_click=_settle, args=(tab, conflict, rest))
                st.button(mine, key=f"mine-{id(conflict)}", on_click=_settle, args=(tab, conflict, overrule))
        while tab.news:
            st.toast(plain(tab.news.pop(0)))


def _settle(tab: Tab, conflict: ConflictError, chosen: Callable[[], object] | None) -> None:
    if tab.conflicts and tab.conflicts[0][0] is conflict:
        del tab.conflicts[0]
        if chosen:
            chosen()
