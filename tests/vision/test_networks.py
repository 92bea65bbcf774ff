import shutil

import pytest

from pixies import load_board, recognize
from tests.helpers import RELEASED_MODELS, SAMPLE, SAMPLE_LABEL
from vision.networks import SHIPPED


def test_the_weights_are_within_25_mb():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.glob("*.onnx")) < 25e6


def test_a_folder_of_format_1_still_reads_cards_and_stacks():
    found, label = recognize(SAMPLE, models=RELEASED_MODELS).board, load_board(SAMPLE_LABEL)
    assert (found.faceup, found.validated, found.contents.keys()) == (
        label.faceup,
        label.validated,
        label.contents.keys(),
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "is missing"),
        ('{"format": 2, "weig', "is damaged"),
        ('{"format": 2, "weights": {"scatter": NaN}}', "is damaged"),
        ('{"format": 3, "weights": {}}', "is not of format 2"),
    ],
)
def test_bad_weights_of_decoding_get_one_clear_line(tmp_path, cli, content, message):
    folder = shutil.copytree(SHIPPED, tmp_path / "models", ignore=shutil.ignore_patterns("*.json"))
    if content:
        (folder / "decoding.json").write_text(content)
    run = cli("score", SAMPLE, "--models", folder)
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert f"decoding.json {message}" in run.err


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "is missing"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes()[:200_000] + bytes(64) + path.read_bytes()[200_064:]),
            "is damaged",
        ),
        (lambda path: shutil.copy(path.with_name("stack.onnx"), path), "is not a format 1 or 2 reader"),
    ],
    ids=["missing", "cut", "weights overwritten", "swapped"],
)
@pytest.mark.parametrize("command", [("score", SAMPLE), ("eval", SAMPLE.parent), ("serve",)], ids=lambda c: c[0])
def test_a_bad_model_gets_one_clear_line(tmp_path, cli, spoil, message, command):
    folder = shutil.copytree(SHIPPED, tmp_path / "models")
    spoil(folder / "reader.onnx")
    run = cli(*command, "--models", folder)
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert f"reader.onnx {message}" in run.err
