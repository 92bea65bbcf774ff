"""The workbench as an ASGI app, and what its script is told by the server."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import streamlit as st

from pixies.hosting.lan import Phones
from pixies.hosting.private_gate import OWNERS_HEADER

SCRIPT = Path(__file__).with_name("main.py")


def workbench_app(models: Path | None, phones: Phones, icon: Path, assets: str) -> st.App:
    told: dict[str, Any] = {
        "models": str(models or ""),
        "phones": asdict(phones) | {"secret": phones.secret or ""},
        "icon": str(icon),
        "assets": phones.base + assets,
    }
    return st.App(SCRIPT, secrets={"pixies": told})


def is_the_owners() -> bool:
    """Asks what the gate said of this tab's websocket. Anyone else is on an invited phone."""
    return st.context.headers.get(OWNERS_HEADER) == "yes"


def assets() -> str:
    """The address of the views' scripts and style sheets."""
    return str(st.secrets["pixies"]["assets"])


def phones() -> Phones:
    return Phones(**st.secrets["pixies"]["phones"])


def served_models() -> Path | None:
    return Path(named) if (named := st.secrets["pixies"]["models"]) else None


def phone_address(query: str = "view=home") -> str:
    """The address names a view, since a bare one may lead back to the workbench."""
    return f"{phones().base}?{query}"


def icon() -> str:
    return Path(st.secrets["pixies"]["icon"]).read_text(encoding="utf-8")
