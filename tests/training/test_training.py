import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from tests.helpers import RELEASED_MODELS, ROOT, SAMPLE, SAMPLE_LABEL, STAND_INS
from tests.vision.factories import evidence, fanned, seen_board
from training.scenes.deal import deal_board
from vision.networks import SHIPPED

torch = pytest.importorskip("torch", reason="needs the train extra")

from training.calibrate import fit_weights  # noqa: E402
from training.examples import batches  # noqa: E402
from training.export import export  # noqa: E402
from training.finetune import finetune  # noqa: E402
from training.fit import as_levels, fit, started_from  # noqa: E402
from training.labelled import LabelledScene  # noqa: E402
from training.tasks import TASKS  # noqa: E402
from vision.decode.weights import Weights  # noqa: E402
from vision.networks import Network, Networks  # noqa: E402

torch.set_num_threads(1)  # the other core runs other tests, and a waiting thread spins
LABELS = sorted(STAND_INS.glob("*.json"))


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


@pytest.mark.parametrize("name", TASKS)
def test_training_goes_on_from_what_a_shipped_model_knows(name):
    network = started_from(TASKS[name], SHIPPED / f"{name}.onnx", LABELS)
    exact, quantized = both_outputs(name, network, getattr(Networks.load(), name), 1 if name == "detector" else 32)
    assert np.corrcoef(exact.ravel(), quantized.ravel())[0, 1] > 0.995


@pytest.mark.parametrize("name", TASKS)
def test_a_few_steps_lower_the_loss(name, tmp_path):
    torch.manual_seed(0)
    task = replace(TASKS[name], batch_size=2 if name == "detector" else 16)
    network, batch = task.build(), next(batches(np.random.default_rng(0), LABELS[:1], task.examples, task.batch_size))

    @torch.no_grad()
    def loss():
        outputs = getattr(network.train(), "with_hints", network)(as_levels(batch))
        return task.loss(network, outputs, [torch.from_numpy(example.target).float() for example in batch])[0]

    before = loss()
    fit(task, network, LABELS[:1], tmp_path / "checkpoint.pt", 16, 3e-3, compiled=False)
    assert loss() < 0.9 * before


def test_the_fit_trusts_a_stack_finder_less_that_is_often_wrong():
    rng, labelled = np.random.default_rng(0), []
    for label in (deal_board(rng) for _ in range(12)):
        logits = {space: rng.normal(2 if space in label.validated else -2, 6) for space in label.faceup}
        cards = seen_board(label, beneath={space: fanned(logit) for space, logit in logits.items()})
        labelled.append((evidence(cards)[0], label))
    assert fit_weights(labelled, Weights()).fanned_trust < 0.5 < Weights().fanned_trust


def test_from_corrected_photos_to_models_that_the_commands_use(tmp_path, cli, capsys):
    photos, out = tmp_path / "photos", tmp_path / "mine"
    photos.mkdir()
    shutil.copy(SAMPLE, photos / "a.jpg")
    shutil.copy(SAMPLE_LABEL, photos / "a.json")
    shutil.copy(SAMPLE, photos / "unlabelled.jpg")
    finetune(photos, out, None, None, 4, 4)
    assert "Skipped" in capsys.readouterr().err
    assert Networks.load(out).weights != Networks.load().weights
    assert cli("eval", photos, "--models", out, "--min-exact", 1).status == 0
    assert cli("score", SAMPLE, "--models", out).status == 0


def test_the_training_command_makes_models_and_resumes(tmp_path):
    command = [sys.executable, "-m", "training.train", "--run", tmp_path, "--start", RELEASED_MODELS]
    command += ["--scale", "0.0005", "--threads", "1"]
    assert subprocess.check_output(command, cwd=ROOT, text=True).count(": loss ") >= len(TASKS)
    assert ": loss " not in subprocess.check_output([*command, "--only", "aligner"], cwd=ROOT, text=True)
    assert Networks.load(tmp_path / "models").weights != Weights()
