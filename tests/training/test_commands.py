"""The training commands, where the train extra is not installed."""

import subprocess
import sys

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.slow

WITHOUT_THE_EXTRA = """
import runpy, sys
sys.modules.update(dict.fromkeys(["torch", "timm", "ultralytics", "onnx", "onnxslim"]))
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


def run(command, *arguments):
    words = [sys.executable, "-c", WITHOUT_THE_EXTRA, f"training.{command}", *arguments]
    return subprocess.run(words, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("command", ["finetune", "train", "blend", "crops", "generate"])
def test_help_needs_no_torch(command):
    helped = run(command, "--help")
    assert (helped.returncode, helped.stdout.startswith("usage:"), helped.stderr) == (0, True, "")


@pytest.mark.parametrize("words", [["finetune"], ["train", "--run"], ["blend", "a.onnx", "b.onnx", "--crops", "c"]])
def test_training_says_what_to_install(words, tmp_path):
    refused = run(*words, tmp_path / "out")
    assert (refused.returncode, '".[train]"' in refused.stderr, "Traceback" in refused.stderr) == (1, True, False)
