"""The product as a user gets it: installed outside the checkout."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT, SAMPLE, SAMPLE_LABEL


def from_git(folder):
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        pytest.skip("needs a git checkout")
    return f"git+{ROOT.as_uri()}"


def from_wheel(folder):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(params=[from_wheel, from_git], ids=["wheel", "git"])
def installed(request, tmp_path, monkeypatch):
    """The folder of the installed packages, which come before the checkout's on the path."""
    target = tmp_path / "site"
    install = ["pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--target", target]
    subprocess.run([sys.executable, "-m", *install, request.param(tmp_path)], check=True)
    monkeypatch.setenv("PYTHONPATH", str(target))
    return target


def test_score_works_installed(installed, tmp_path):
    packages = {path.name for path in installed.iterdir() if "." not in path.name}
    assert packages == {"bin", "pixies", "scoring", "vision"}
    assert list(installed.glob("pixies/page/templates/*.html"))
    (tmp_path / "models.py").write_text("raise SystemExit('their own')")
    subprocess.run(
        [sys.executable, "-c", f"import pixies; pixies.recognize({str(SAMPLE)!r})"], cwd=tmp_path, check=True
    )
    output = subprocess.check_output([installed / "bin" / "pixies", "score", "--json", SAMPLE], cwd=tmp_path)
    assert json.loads(output)["board"]["grid"] == json.loads(SAMPLE_LABEL.read_text())["grid"]


@pytest.mark.parametrize("installed", [from_wheel], indirect=True)
def test_serve_works_installed(installed, tmp_path, serve, new_phone):
    phone = new_phone(serve(cwd=tmp_path).url, locale="fr")
    phone.tap("Essayer l\N{RIGHT SINGLE QUOTATION MARK}exemple")
    phone.sees("Plus grande zone")
