"""The product as a user gets it: installed outside the checkout."""

import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from pixies import load_board, score
from tests.helpers import ROOT, SAMPLE, SAMPLE_LABEL, photo_bytes
from tests.pixies.workbench.bench import LOOK, TWIN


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


@pytest.mark.parametrize("installed", [from_wheel], indirect=True)
def test_the_workbench_works_installed(installed, tmp_path, serve, new_phone):
    name, label = "*a* :smile: $b$ www.c.invalid <i> [d](e) -> `f`.jpg", load_board(SAMPLE_LABEL)
    (tmp_path / "photos").mkdir()
    (photo := tmp_path / "photos" / name).write_bytes(photo_bytes())
    server = serve(cwd=tmp_path)
    laptop = new_phone(f"{server.url}workbench", size=(1440, 900))
    page, corrected = laptop.page, label.place("8", "facedown")

    def correct():
        for target in (TWIN, laptop.label("8"), "Facedown"):
            laptop.tap(target)

    laptop.upload(photo)
    expect(page.locator(".st-key-toolbar .stMarkdown")).to_have_text(name)
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(246, 240, 225)")
    correct()
    laptop.tap(LOOK)
    page.reload()
    laptop.sees_total(score(corrected).total)
    page.get_by_role("button", name="More").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Board file").click()
    assert load_board(download.value.path()) == corrected
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Label").click()
    page.get_by_text("A folder", exact=True).click()
    page.get_by_role("textbox", name="Folder").fill(str(photo.parent))
    page.keyboard.press("Enter")
    correct()
    laptop.tap("Save the label")
    expect(page.get_by_text("1 of 1 done")).to_be_visible()
    assert load_board(photo.with_suffix(".json")) == corrected
    assert "Traceback" not in server.log.read_text()
