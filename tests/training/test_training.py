import os
import shutil
import subprocess
import sys
from collections import Counter
from itertools import islice

import numpy as np
import pytest

from tests.helpers import ROOT, SAMPLE, SAMPLE_LABEL, STAND_INS

torch = pytest.importorskip("torch", reason="needs the train extra")

from training.examples import LabelledScene, batches  # noqa: E402
from training.export import export  # noqa: E402
from training.finetune import finetune  # noqa: E402
from training.fit import as_levels  # noqa: E402
from training.tasks import TASKS  # noqa: E402
from training.weights import TUNABLE, load_weights  # noqa: E402
from vision.networks import Network, Networks  # noqa: E402

LABELS = sorted(STAND_INS.glob("*.json"))
trains = pytest.mark.skipif(not os.environ.get("PIXIES_TEST_TRAINING"), reason="trains; set PIXIES_TEST_TRAINING=1")


def both_outputs(name, network, onnx_network, size):
    batch = next(batches(np.random.default_rng(0), LABELS, TASKS[name].examples, size))
    with torch.no_grad():
        return network.eval()(as_levels(batch)).numpy(), onnx_network([example.crop for example in batch])


@pytest.mark.parametrize("name", TASKS)
def test_onnx_and_torch_agree(name, tmp_path):
    torch.manual_seed(0)
    network = TASKS[name].build()
    export(name, network, LABELS, tmp_path, int8=False)
    np.testing.assert_allclose(
        *both_outputs(name, network, Network(tmp_path / f"{name}.onnx"), 1), atol=1e-3, rtol=1e-3
    )


def test_an_easy_card_is_shown_less_often():
    keys = [card.key for card in LabelledScene(LABELS[0]).top_cards(0.35)]
    stream = batches(np.random.default_rng(0), LABELS[:1], TASKS["aligner"].examples, 8, {keys[0]: 0.1})
    shown = Counter(example.card for batch in islice(stream, 100) for example in batch)
    assert 0 < shown[keys[0]] < 0.3 * min(shown[key] for key in keys[1:])


@pytest.mark.parametrize("name", TUNABLE)
def test_the_checkpoints_are_those_of_the_shipped_models(name):
    exact, quantized = both_outputs(name, load_weights(name), getattr(Networks.load(), name), 32)
    assert np.corrcoef(exact.ravel(), quantized.ravel())[0, 1] > 0.995


@pytest.mark.parametrize("steps", [0, pytest.param(10, marks=trains)])
def test_from_corrected_photos_to_models_that_the_commands_use(tmp_path, cli, capsys, steps):
    photos, out = tmp_path / "photos", tmp_path / "mine"
    photos.mkdir()
    shutil.copy(SAMPLE, photos / "a.jpg")
    shutil.copy(SAMPLE_LABEL, photos / "a.json")
    shutil.copy(SAMPLE, photos / "unlabelled.jpg")
    finetune(photos, out, None, None, steps, 4)
    assert "Skipped" in capsys.readouterr().err
    assert cli("eval", photos, "--models", out, "--min-exact", 1).status == 0
    assert cli("score", SAMPLE, "--models", out).status == 0


@trains
def test_the_training_command_makes_models_and_resumes(tmp_path):
    command = [sys.executable, "-m", "training.train", "--run", tmp_path, "--scale", "0.002"]
    assert ": loss " in subprocess.check_output(command, cwd=ROOT, text=True)
    assert ": loss " not in subprocess.check_output(command, cwd=ROOT, text=True)
    assert Networks.load(tmp_path / "models")
