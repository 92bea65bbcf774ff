import json
import shutil
from argparse import Namespace
from dataclasses import replace
from functools import cache
from unittest.mock import MagicMock, Mock

import numpy as np
import pytest

from tests.decks import ROWS, photo_of
from tests.helpers import FORMAT_2, ROOT, SAMPLE, SAMPLE_LABEL, STAND_INS
from tests.vision.factories import fanned, seen_board, sighted
from training.scenes.deal import deal_board
from vision.networks import SHIPPED

torch = pytest.importorskip("torch", reason="needs the train extra")


import timm  # noqa: E402

from training import train  # noqa: E402
from training.augment import tinted  # noqa: E402
from training.blend import blend  # noqa: E402
from training.calibrate import fit_weights  # noqa: E402
from training.crops import Crops, draw_crops, examples_of, keep  # noqa: E402
from training.export import export  # noqa: E402
from training.finetune import finetune  # noqa: E402
from training.fit import RATE_FROM_NOTHING, Length, fit  # noqa: E402
from training.generate import Materials  # noqa: E402
from training.labelled import LabelledScene  # noqa: E402
from training.manifest import entry_of  # noqa: E402
from training.recipe import training_mix  # noqa: E402
from training.tasks import TASKS  # noqa: E402
from training.weights import load_weights  # noqa: E402
from vision.decode.weights import Weights  # noqa: E402
from vision.networks import Network, Networks  # noqa: E402

pytestmark = pytest.mark.slow

torch.set_num_threads(1)  # the other core runs other tests, and a waiting thread spins
LABELS = sorted(STAND_INS.glob("*.json"))


@cache
def examples(name):
    return examples_of(np.random.default_rng(0), [(LabelledScene.load(label), [name]) for label in LABELS[:8]])[name]


def as_levels(crops):
    return torch.from_numpy(crops).permute(0, 3, 1, 2).float()


def both_outputs(network, onnx_network, crops):
    with torch.no_grad():
        return network.eval()(as_levels(crops)).numpy(), np.array([onnx_network(crop) for crop in crops])


@pytest.mark.parametrize("name", TASKS)
def test_onnx_and_torch_agree(name, tmp_path):
    torch.manual_seed(0)
    network, (crops, _) = TASKS[name].build(), examples(name)
    export(name, network, crops, tmp_path, int8=False)
    outputs = both_outputs(network, Network(tmp_path / f"{name}.onnx"), crops[:1])
    np.testing.assert_allclose(*outputs, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("name", TASKS)
def test_training_goes_on_from_what_a_shipped_model_knows(name):
    network, (crops, _) = TASKS[name].build(), examples(name)
    load_weights(network, SHIPPED / f"{name}.onnx", crops)
    exact, quantized = both_outputs(network, getattr(Networks.load(), name), crops[: 1 if name == "detector" else 32])
    assert np.corrcoef(exact.ravel(), quantized.ravel())[0, 1] > 0.995


@pytest.mark.parametrize("name", TASKS)
def test_a_few_steps_lower_the_loss(name, tmp_path):
    torch.manual_seed(0)
    task, (crops, targets) = TASKS[name], examples(name)
    network = task.build()

    @torch.no_grad()
    def loss():
        outputs = getattr(network.train(), "with_hints", network)(as_levels(crops[:16]))
        return task.loss(network, outputs, torch.from_numpy(targets[:16]))

    before = loss()
    keep(tmp_path, "few", {name: (crops[:16], targets[:16])})
    few = Crops(tmp_path, name)
    fit(
        replace(task, batch_size=4 if name == "detector" else 8),
        network,
        few,
        tmp_path / "saved.pt",
        Length(24),
        RATE_FROM_NOTHING,
    )
    assert loss() < 0.9 * before


def test_a_blend_is_measured_for_the_manifest(tmp_path):
    keep(tmp_path, "few", {"stack": examples("stack")})
    shipped, sources = SHIPPED / "stack.onnx", {"art": None, "tables": None, "real_cards": None, "scale": 0}
    blend(Namespace(earlier=shipped, later=shipped, share=0.5, crops=tmp_path, out=tmp_path / "out", **sources))
    results = entry_of(tmp_path / "out" / "stack.onnx")["results"]
    assert results["examples"] > 20
    assert results["wrong"] < 0.25


def test_a_stopped_run_goes_on_from_its_checkpoint(tmp_path, monkeypatch):
    def run(batches):
        sample = Mock(
            side_effect=[*[tuple(example[:8] for example in examples("aligner"))] * batches, KeyboardInterrupt]
        )
        crops = MagicMock(sample=sample)
        return fit(TASKS["aligner"], TASKS["aligner"].build(), crops, tmp_path / "aligner.pt", Length(5), 1e-3)

    monkeypatch.setattr("training.fit._SECONDS_BETWEEN_SAVES", 0)
    with pytest.raises(KeyboardInterrupt):
        run(3)
    progress = run(2)
    assert (progress.share, progress.steps) == (1, 5)


def test_crops_are_drawn_once_and_a_pass_shows_each_of_them(tmp_path):
    draw_crops(tmp_path, training_mix(Materials()), ["aligner"], 0, 3, 1)
    (file,) = tmp_path.glob("*/*")
    written, kept = file.stat().st_mtime_ns, np.load(file)
    draw_crops(tmp_path, training_mix(Materials()), ["aligner"], 0, 3, 1)
    assert file.stat().st_mtime_ns == written
    _, targets = Crops(tmp_path, "aligner").sample(np.random.default_rng(0), len(kept))
    assert sorted(targets.tolist()) == sorted(kept["target"].tolist())


def test_turning_a_stack_turns_its_offset_with_the_map_of_its_lower_card():
    crops, targets = map(torch.from_numpy, examples("stack"))
    for seed in range(8):
        _, turned = TASKS["stack"].turned(np.random.default_rng(seed), crops, targets)
        showing = turned[:, 5:].reshape(len(turned), 2, 32, 32)[:, 0]
        middles = torch.stack([showing.sum(axis) @ (torch.arange(32) - 15.5) for axis in (1, 2)], 1)
        assert ((middles * turned[:, 2:4]).sum(1) > 0)[turned[:, 1] > 0].float().mean() > 0.9


def test_tinting_treats_a_card_and_the_usual_one_alike_and_leaves_the_mask():
    crops = torch.from_numpy(examples("stack")[0][:4]).clone()
    crops[..., 4:] = crops[..., :3]
    levels = tinted(crops, any_hue=True)
    assert torch.allclose(levels[:, :3], levels[:, 4:], atol=1e-3)
    assert torch.equal(levels[:, 3], crops[..., 3].float())


def test_the_fit_trusts_a_stack_finder_less_that_is_often_wrong():
    rng, labelled = np.random.default_rng(0), []
    for label in (deal_board(rng) for _ in range(12)):
        logits = {space: rng.normal(2 if space in label.validated else -2, 6) for space in label.faceup}
        cards = seen_board(label, beneath={space: fanned(logit) for space, logit in logits.items()})
        labelled.append((sighted(cards), label))
    assert fit_weights(labelled, Weights())[0].stack_trust < 0.5 < Weights().stack_trust


def test_from_a_deck_and_corrected_photos_to_models_that_the_commands_use(tmp_path, cli, capsys):
    photos, out = tmp_path / "photos", tmp_path / "mine"
    photos.mkdir()
    for name in "ab":
        shutil.copy(SAMPLE, photos / f"{name}.jpg")
        shutil.copy(SAMPLE_LABEL, photos / f"{name}.json")
    shutil.copy(SAMPLE, photos / "unlabelled.jpg")
    (photos / "giants.jpg").write_bytes(photo_of())
    (photos / "giants.json").write_text(json.dumps({"rows": ROWS}))
    finetune(photos, out, Materials(), 2, 4)
    said = capsys.readouterr()
    assert "Skipped" in said.err
    for words in ("Cards of the deck: 14", "learn from: 2, and held out: 1", "Photos held out", "ecommended: "):
        assert words in said.out
    tuned = {path.stem for path in out.glob("*.*") if path.read_bytes() != (SHIPPED / path.name).read_bytes()}
    assert tuned == {"detector", "aligner", "reader", "stack", "decoding", "manifest"}
    assert cli("eval", photos, "--models", out, "--min-exact", 1).status == 0
    assert cli("score", SAMPLE, "--models", out).status == 0


def test_the_training_command_makes_models_and_resumes(tmp_path, monkeypatch, capsys):
    def said_by(*options):
        command = ["train", "--run", tmp_path, "--start", FORMAT_2, "--scale", 0.0005, "--threads", 1, *options]
        monkeypatch.setattr("sys.argv", [*map(str, command)])
        train.main()
        return capsys.readouterr().out

    monkeypatch.setattr(torch, "set_flush_denormal", Mock())  # it would outlast this test, and Hypothesis objects
    said = said_by()
    assert said.count(": loss ") >= len(TASKS)
    assert said.count("is of an earlier design") == said.count("from the shipped reader") == 1
    assert ": loss " not in said_by("--only", "aligner")
    assert Networks.load(tmp_path / "models").weights != Weights()
    manifest = (tmp_path / "models" / "manifest.json").read_text()
    entries = json.loads(manifest)["files"]
    entry = entries["reader.onnx"]
    assert entry["command"] == "python -m training.train --start START --scale 0.0005"
    assert (entry["seed"], entry["steps"], list(entries["aligner.onnx"]["started_from"])) == (0, 3, ["sha256"])
    assert entry["started_from"] == entry_of(SHIPPED / "reader.onnx")
    assert 0 <= entry["results"]["card_wrong"] < 0.5
    assert str(ROOT) not in manifest


def test_a_resumed_run_downloads_nothing(tmp_path, monkeypatch):
    create_model, is_online = timm.create_model, False

    def download_or_fail(name, pretrained):
        if pretrained and not is_online:
            raise OSError("no connection")
        return create_model(name, False)

    command = ["train", "--run", tmp_path, "--only", "reader", "--scale", 0.0005, "--threads", 1, "--no-export"]
    monkeypatch.setattr("sys.argv", [*map(str, command)])
    monkeypatch.setattr(timm, "create_model", download_or_fail)
    monkeypatch.setattr(torch, "set_flush_denormal", Mock())
    with pytest.raises(SystemExit, match=r"could not be downloaded.*--start models"):
        train.main()
    is_online = True
    train.main()
    is_online, trained = False, (tmp_path / "reader.pt").read_bytes()
    train.main()
    assert (tmp_path / "reader.pt").read_bytes() == trained
