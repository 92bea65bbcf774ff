import re
import tomllib

from pixies.workbench.options import OPTIONS
from tests.helpers import ROOT


def test_a_checkout_runs_with_the_same_options():
    assert tomllib.loads((ROOT / ".streamlit/config.toml").read_text()) == tomllib.loads(OPTIONS.read_text())


def test_only_streamlits_public_names_and_own_widgets_are_used():
    source = "\n".join(path.read_text() for path in (ROOT / "app.py", *ROOT.glob("pixies/**/*.py")))
    assert {*re.findall(r"(?:from|import) streamlit\b.*", source)} == {"import streamlit as st"}
    assert not re.findall(r"\bst\.(?:_|runtime|web|html|components)|unsafe_allow_html", source)
