"""`pixies site`, short of its downloads. The browser tests build and run a whole site."""

import ast
import re
import shutil
from pathlib import Path

import pytest

from pixies.offline import seams
from pixies.offline.building import parts, runtimes
from pixies.offline.building.folder import write_site
from scoring.errors import PixiesError
from tests.helpers import RELEASED_MODELS
from vision.networks import NAMES, SHIPPED


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_missing_folder_is_made_and_an_earlier_site_is_replaced_whole(tmp_path):
    site = tmp_path / "new" / "site"
    write_site(site, {"assets/old/js/a.js": b"a", "index.html": b"old"})
    (site / ".DS_Store").touch()
    write_site(site, {"assets/new/b.js": b"b", "index.html": b"new"})
    assert listing(site) == [".DS_Store", "assets", "assets/new", "assets/new/b.js", "index.html", "pixies-site.json"]
    assert (site / "index.html").read_bytes() == b"new"


@pytest.mark.parametrize("is_a_site", [False, True])
@pytest.mark.parametrize("other", ["notes.txt", "assets/mine.css", ".git/config"])
def test_a_folder_that_holds_anything_else_is_refused_and_left_alone(cli, tmp_path, is_a_site, other):
    site = tmp_path / "site"
    if is_a_site:
        write_site(site, {"assets/a.js": b"a"})
    (site / other).parent.mkdir(parents=True, exist_ok=True)
    (site / other).touch()
    before, run = listing(site), cli("site", site)
    assert (run.status, "which is no part of a site" in run.err, listing(site)) == (1, True, before)


def test_a_file_and_another_sites_page_are_refused(cli, tmp_path):
    (tmp_path / "index.html").touch()
    assert "is a file" in cli("site", tmp_path / "index.html").err
    assert "holds index.html" in cli("site", tmp_path).err


def test_a_missing_npm_or_model_is_said_in_one_sentence(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    run = cli("site", tmp_path / "site")
    assert run.err == "Building the site needs npm; install Node.js, which comes with npm, and try again.\n"
    assert "detector.onnx is missing" in cli("site", tmp_path / "site", "--models", tmp_path).err
    assert (run.status, (tmp_path / "site").exists()) == (1, False)


def test_a_download_that_is_not_the_pinned_file_stops_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(runtimes, "run", lambda *_, within: (within / "pyodide-314.0.8.tgz").write_bytes(b"other"))
    with pytest.raises(PixiesError, match=r"pyodide@\S+ is not the file that was pinned"):
        runtimes.fetch(tmp_path / "packages", tmp_path / "libraries")


def test_fine_tuned_models_go_along_with_only_the_shipped_ones_that_they_need(tmp_path):
    def networks(models):
        return {path for path in parts.networks(models) if path.endswith(".onnx")}

    assert networks(shutil.copytree(SHIPPED, tmp_path / "models")) == {f"/fine-tuned/{name}.onnx" for name in NAMES}
    assert {"/fine-tuned/reader.onnx", "/scorer/models/spaces.onnx"} < networks(RELEASED_MODELS)


def test_the_seams_have_every_name_that_the_shared_code_asks_of_them(tmp_path):
    parts.copy_the_scorer(tmp_path)
    sources = [path.read_text("utf-8") for path in tmp_path.rglob("*.py")]
    imports = [node for source in sources for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
    for seam, module in seams.REPLACES.items():
        wanted = {alias.name for node in imports if node.module == module for alias in node.names}
        wanted |= {name for source in sources for name in re.findall(rf"\b{module}\.(\w+)\(", source)}
        text = Path(seams.__file__).with_name(f"{seam}.py").read_text("utf-8")
        offered = {"".join(found) for found in re.findall(r'^(?:def |class )?(\w+)|"(\w+)"', text, re.MULTILINE)}
        assert wanted
        assert wanted <= offered, module
