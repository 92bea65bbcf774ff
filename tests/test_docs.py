import doctest
import re
import subprocess
import sys

import pytest

import scoring.board
from benchmarks.recorded import models_checksum, recorded
from pixies.commands.main import parser
from scoring.board_file import board_from_dict, parse_json
from tests.helpers import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "models/README.md", ROOT / "datasets/README.md"]
REFERENCE = ROOT / "docs" / "reference.md"


def test_the_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    for result in (doctest.testfile(str(REFERENCE), module_relative=False), doctest.testmod(scoring.board)):
        assert result.attempted > 0 == result.failed
    example = re.search(rb"```json(.*?)```", REFERENCE.read_bytes(), re.DOTALL)[1]
    assert len(board_from_dict(parse_json(example)).contents) == 7


@pytest.mark.parametrize("page", PAGES, ids=range(len(PAGES)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_generated_parts_are_current():
    run = subprocess.run([sys.executable, "-m", "cogapp", "-P", "--check", *PAGES], cwd=ROOT, capture_output=True)
    assert run.returncode == 0, run.stdout.decode() + run.stderr.decode() + "Run cog, as docs/training.md says."
    commands = re.search("{(.*)}", parser().format_usage())[1].split(",")
    assert re.findall(r'options\("(\w+)"\)', REFERENCE.read_text()) == commands


def test_the_recorded_accuracy_is_that_of_the_shipped_models():
    assert {part["models"] for part in recorded().values()} == {models_checksum()}
