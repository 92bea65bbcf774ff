import hashlib
import json
import shutil
import subprocess
import sys

import pytest

from pixies import load_board, recognize
from pixies.recognition import load_networks
from tests.helpers import FORMAT_2, RELEASED_MODELS, SAMPLE, SAMPLE_LABEL
from vision.errors import ModelError
from vision.networks import NAMES, SHIPPED, Networks


def test_the_weights_are_within_25_mb():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.glob("*.onnx")) < 25e6


def test_the_manifest_says_how_each_shipped_file_was_made():
    entries = json.loads((SHIPPED / "manifest.json").read_bytes())["files"]
    assert entries.keys() == {path.name for path in SHIPPED.iterdir()} - {"README.md", "manifest.json"}
    for name, entry in entries.items():
        assert entry["sha256"] == hashlib.sha256((SHIPPED / name).read_bytes()).hexdigest()
        assert entry.keys() >= {"command", "seed", "steps", "results", "started_from"}


@pytest.mark.parametrize(
    ("folder", "kept", "replaced"),
    [
        (RELEASED_MODELS, {"detector", "aligner"}, "reader.onnx and stack.onnx"),
        (FORMAT_2, {"detector", "aligner", "reader"}, "stack.onnx"),
    ],
    ids=["1", "2"],
)
def test_a_network_that_is_no_longer_run_gives_way_with_a_message(folder, kept, replaced):
    networks = Networks.load(folder)
    assert {name: getattr(networks, name).path.parent for name in NAMES} == {
        name: folder if name in kept else SHIPPED for name in NAMES
    }
    run = subprocess.run([sys.executable, "-m", "pixies", "score", SAMPLE, "--models", folder], capture_output=True)
    assert (run.returncode, run.stderr.count(b"\n")) == (0, 1)
    assert f"no longer runs {replaced} of {folder}, and uses the shipped weights" in run.stderr.decode()


@pytest.mark.parametrize("folder", [RELEASED_MODELS, FORMAT_2], ids=["1", "2"])
def test_a_folder_of_an_earlier_format_still_reads_cards_and_stacks(folder):
    found, label = recognize(SAMPLE, models=folder).board, load_board(SAMPLE_LABEL)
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
        ('{"format": 4, "weights": {}}', "is not of format 2 or 3"),
        ('{"format": 3, "weights": {"scater": 0.2}}', "has an unknown weight, 'scater'; the nearest is 'scatter'"),
        ('{"format": 2, "weights": {"scater": 0.2}}', "has an unknown weight, 'scater'"),
        ('{"format": 3, "weights": {"like_table": -9}}', "has an unknown weight, 'like_table'"),
        ('{"format": 3, "weights": []}', "is damaged"),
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
        (lambda path: shutil.copy(path.with_name("stack.onnx"), path), "is not a format 1 to 3 reader"),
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


def test_a_folder_that_has_changed_is_loaded_again(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "models")
    recognize(SAMPLE, models=folder)
    assert load_networks(folder) is load_networks(folder)
    (folder / "reader.onnx").write_bytes((SHIPPED / "reader.onnx").read_bytes()[::-1])
    with pytest.raises(ModelError, match="damaged"):
        recognize(SAMPLE, models=folder)
