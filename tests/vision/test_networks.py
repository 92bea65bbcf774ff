import shutil

import pytest

import models
from tests.helpers import SAMPLE


def test_the_weights_are_within_25_mb():
    weights = [*models.FOLDER.glob("*.onnx"), *models.FOLDER.parent.glob("training/checkpoints/*")]
    assert 0 < sum(path.stat().st_size for path in weights) < 25e6


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "is missing"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes()[:200_000] + bytes(64) + path.read_bytes()[200_064:]),
            "is damaged",
        ),
        (lambda path: shutil.copy(path.with_name("stack.onnx"), path), "is not a format 1 reader"),
    ],
    ids=["missing", "cut", "weights overwritten", "swapped"],
)
@pytest.mark.parametrize("command", [("score", SAMPLE), ("eval", SAMPLE.parent), ("serve",)], ids=lambda c: c[0])
def test_a_bad_model_gets_one_clear_line(tmp_path, cli, spoil, message, command):
    folder = shutil.copytree(models.FOLDER, tmp_path / "models")
    spoil(folder / "reader.onnx")
    run = cli(*command, "--models", folder)
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert f"reader.onnx {message}" in run.err
