import sys
from types import SimpleNamespace

import pytest
import streamlit

from pixies.hosting.private_gate import OWNERS_HEADER
from pixies.workbench import tab


@pytest.fixture(autouse=True)
def no_click_is_a_double_one(monkeypatch):
    monkeypatch.setattr(tab, "DOUBLE_CLICK_SECONDS", 0)


@pytest.fixture(autouse=True)
def main_module_comes_back(monkeypatch):
    """Streamlit makes its script the main module, which a process that a later test spawns would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "photos").mkdir()
    return tmp_path / "photos"


@pytest.fixture(autouse=True)
def headers(monkeypatch):
    """Those of the tab's websocket, as the gate leaves them."""
    monkeypatch.setattr(streamlit, "context", SimpleNamespace(headers={OWNERS_HEADER: "yes"}))
    return streamlit.context.headers
