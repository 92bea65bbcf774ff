"""`./run`, with a pip that installs only a stand-in for the command."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs bash")

# Makes an environment as venv does, at once, and with its path in its scripts.
PYTHON = f"""#!/bin/bash
[[ $2 == *realpath* ]] && echo "$0" && exit
[ "$2" = venv ] || exec {sys.executable} "$@"
rm -rf "$4"; mkdir -p "$4/bin"; ln -s {sys.executable} "$4/bin/python"
printf '#!%s/bin/python\\nimport sys; print("pixies", *sys.argv[1:])' "$4" > "$4/command"
printf '#!%s/bin/python\\nimport shutil, sys; print("pip from %s/lib")
if "install" in sys.argv: shutil.copy("%s/command", "%s/bin/pixies")' "$4" "$4" "$4" "$4" > "$4/bin/pip"
chmod +x "$4/command" "$4/bin/pip"
"""


def script(path, text):
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture
def tools_and_clone(tmp_path):
    tools, clone = tmp_path / "bin", tmp_path / "clone"
    for folder in (tools, clone / ".venv/bin"):
        folder.mkdir(parents=True)
    for tool in ("bash", "dirname", "grep", "cmp", "cp", "rm", "mkdir", "ln", "chmod"):
        (tools / tool).symlink_to(shutil.which(tool))
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, clone)
    return tools, clone


@pytest.mark.parametrize(("mac", "is_refused"), [("12.7.6", True), ("10.15.7", True), ("13.0", False), ("26.1", False)])
def test_an_old_mac_is_told_before_anything_is_installed(tools_and_clone, tmp_path, mac, is_refused):
    tools, clone = tools_and_clone
    script(tools / "python3", PYTHON)
    (tmp_path / "sitecustomize.py").write_text(f"import platform; platform.mac_ver = lambda: ({mac!r},)")
    run = subprocess.run([clone / "run"], env={"PATH": tools, "PYTHONPATH": tmp_path}, capture_output=True, text=True)
    assert ("needs macOS 13" in run.stderr, run.returncode, "Installing" not in run.stderr) == (is_refused,) * 3


def test_it_says_which_python_it_needs_and_mends_its_environment(tools_and_clone, tmp_path):
    tools, clone = tools_and_clone
    for too_old in (tools / "python3", clone / ".venv/bin/python", clone / ".venv/bin/pip"):
        script(too_old, "#!/bin/sh\nexit 1")

    def run():
        return subprocess.run([clone / "run", "serve"], env={"PATH": tools}, capture_output=True, text=True)

    assert (run().returncode, "needs Python 3.11 to 3.14" in run().stderr) == (1, True)
    script(tools / "python3.12", PYTHON)
    assert run().stdout == "pixies serve\n"
    assert run().stderr == ""
    clone = clone.rename(tmp_path / "renamed")
    assert run().stdout == "pixies serve\n"


@pytest.mark.parametrize(
    ("mac", "machine", "suits"),
    [("", "x86_64", True), ("14.1", "arm64", True), ("13.6", "arm64", False), ("15.0", "x86_64", False)],
)
def test_python_3_14_is_passed_over_where_onnx_runtime_has_no_build(mac, machine, suits):
    check = re.search("-c '(.*?)'", (ROOT / "run").read_text(), re.DOTALL)[1]
    for version, expected in (((3, 14), suits), ((3, 13), True), ((3, 15), False)):
        posing = f"""import platform, sys
platform.mac_ver, platform.machine, sys.version_info = lambda: ({mac!r},), lambda: {machine!r}, {version}"""
        assert (subprocess.run([sys.executable, "-c", posing + check]).returncode == 0) == expected
