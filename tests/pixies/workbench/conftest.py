import pytest

from pixies.workbench import desk


@pytest.fixture(autouse=True)
def no_click_is_a_double_one(monkeypatch):
    monkeypatch.setattr(desk, "DOUBLE_CLICK_SECONDS", 0)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "photos").mkdir()
    return tmp_path / "photos"
