"""The workbench as an ASGI app, and what its script is told by the server."""

from pathlib import Path

import streamlit as st

SCRIPT = Path(__file__).with_name("main.py")


def workbench_app(models: Path | None, phone_page: str, icon: Path) -> st.App:
    """`phone_page` is that page's address."""
    return st.App(
        SCRIPT, secrets={"pixies": {"models": str(models or ""), "phone_page": phone_page, "icon": str(icon)}}
    )


def served_models() -> Path | None:
    return Path(named) if (named := st.secrets["pixies"]["models"]) else None


def phone_address(query: str = "") -> str:
    page: str = st.secrets["pixies"]["phone_page"]
    return f"{page}?{query}" if query else page


def icon() -> str:
    return Path(st.secrets["pixies"]["icon"]).read_text(encoding="utf-8")
