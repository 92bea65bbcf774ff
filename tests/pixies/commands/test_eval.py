import shutil

import pytest
from PIL import Image

from pixies import load_board
from tests.helpers import SAMPLE, SAMPLE_LABEL, write_board


@pytest.fixture
def folder(tmp_path):
    """A right label, a wrong one, and a photo of nothing."""
    label = load_board(SAMPLE_LABEL)
    for name, cards in (("right", label), ("wrong", label.place("5", "empty"))):
        shutil.copy(SAMPLE, tmp_path / f"{name}.jpg")
        write_board(tmp_path / f"{name}.json", cards)
    Image.new("RGB", (900, 700), "tan").save(tmp_path / "table.jpg")
    return tmp_path


def test_the_report_lists_the_wrong_spaces(cli, folder):
    run = cli("eval", folder, "--json", "--sheet", folder / "out" / "sheet.png")
    (report,) = run.lines
    assert run.status == 0
    assert report["measures"]["exact"] == {"count": 1, "out_of": 2, "rate": 0.5}
    assert report["measures"]["refused"]["rate"] == 1
    assert [wrong["space"] for failure in report["failures"] for wrong in failure["wrong"]] == ["5"]
    assert Image.open(folder / "out" / "sheet.png").format == "PNG"


def test_a_missed_bound_fails(cli, folder):
    assert cli("eval", folder, "--min-exact", 0.5).status == 0
    run = cli("eval", folder, "--min-exact", 0.6, "--max-silently-wrong", 0.1)
    assert (run.status, run.err.count("\n")) == (1, 2)
    assert "5: is empty" in run.out


def test_a_bad_label_is_reported_and_counts_as_a_failure(cli, folder):
    (folder / "wrong.json").write_text("{")
    run = cli("eval", folder, "--json")
    assert (run.status, run.lines[0]["measures"]["exact"]) == (1, {"count": 1, "out_of": 2, "rate": 0.5})
    assert "wrong.json" in run.err
