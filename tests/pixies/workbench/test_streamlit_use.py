import os
import re
import tomllib

from streamlit import config

from pixies.workbench.options import OPTIONS, use_own_options
from tests.helpers import ROOT


def test_a_checkout_runs_with_the_same_options():
    assert tomllib.loads((ROOT / ".streamlit/config.toml").read_text()) == tomllib.loads(OPTIONS.read_text())


def test_pixies_serve_names_each_option_as_streamlit_does(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    use_own_options()
    assert os.environ.keys() <= {option.env_var for option in config.get_config_options().values()}


def source_of(*paths):
    return "\n".join(path.read_text() for path in paths)


def test_only_streamlits_public_names_are_used():
    source = source_of(ROOT / "app.py", *ROOT.glob("pixies/**/*.py"))
    assert {*re.findall(r"(?:from|import) streamlit\b.*", source)} == {"import streamlit as st"}
    assert not re.findall(r"\bst\.(?:_|runtime|web|iframe)|unsafe_allow", source)
    assert re.findall(r"\bst\.html\(.*", source) == ['st.html(Path(__file__).with_name("page.css"))']


def test_only_the_browser_changes_the_address():
    """Streamlit's change to it is lost if another run overtakes the click."""
    assert not re.findall(r"query_params\.(?:clear|from_dict|update)", source_of(*ROOT.glob("pixies/**/*.py")))


def test_streamlit_cannot_write_to_the_journal():
    """A widget's value may be its default, and no click. So only the outbox carries a change to a board or a game."""
    source = source_of(*ROOT.glob("pixies/workbench/**/*.py"))
    assert not re.findall(r"Scorekeeper|\.change\(|write=True", source)
