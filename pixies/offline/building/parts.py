"""Gathers what the web worker loads. A part is a set of files that change together."""

import json
import re
import shutil
from importlib.metadata import files
from pathlib import Path

import pixies
from pixies.offline.building import runtimes
from pixies.offline.seams import REPLACES
from pixies.words.translator import LANGUAGES
from vision.inference import Session
from vision.networks import NAMES, SHIPPED, WEIGHTS_FILE, Networks

#: Contents by their paths.
Files = dict[str, bytes]
_HERE, _ROOT = Path(__file__).parent, Path(pixies.__file__).parent.parent
_NOT_FOR_A_PHONE = re.compile(
    r"pixies/(commands|hosting|measuring|models|page|workbench|offline/(building|seams))/|.*/(static|__pycache__)/"
)
#: What the libraries hold for their developers, or for other systems and languages.
_NEVER_LOADED = re.compile(
    r".*(/tests/|\.dist-info/|\.data/|_tests\.|linux-gnu\.so$|\.(pyi|pxd|a|c|h)$)"
    r"|numpy/(f2py|random|testing|polynomial|_pyinstaller)/"
    rf"|babel/locale-data/(?!({'|'.join(('root', 'en_US', 'en_US_POSIX', *LANGUAGES))}|fr_FR)\.dat)"
)


def gather(scratch: Path, models: Path | None) -> tuple[list[Files], Files]:
    """Gives the parts, and the runtimes' licences. Python's files have paths that begin with a slash."""
    of_the_models = networks(models)
    packages, libraries, scorer = (scratch / name for name in ("packages", "libraries", "scorer"))
    runtimes.fetch(packages, libraries)
    licences = _licences(packages, libraries)
    copy_the_scorer(scorer)
    for name in filter(_NEVER_LOADED.match, _files_in(libraries)):
        (libraries / name).unlink()
    runtimes.run("node", _HERE / "prepare.mjs", within=scratch)
    parts = [{name: (packages / name).read_bytes() for name in names} for names in runtimes.NPM_FILES]
    return [*parts, _files_in(libraries, "/libraries/"), _files_in(scorer, "/scorer/"), of_the_models], licences


def _files_in(folder: Path, prefix: str = "") -> Files:
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def copy_the_scorer(target: Path) -> None:
    paths = (path for package in ("pixies", "scoring", "vision") for path in (_ROOT / package).rglob("*.*"))
    sources = {name: path for path in paths if not _NOT_FOR_A_PHONE.match(name := path.relative_to(_ROOT).as_posix())}
    for seam, replaced in REPLACES.items():
        sources[replaced.replace(".", "/") + ".py"] = _HERE.parent / "seams" / f"{seam}.py"
    for name, source in sources.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target / name)


def networks(models: Path | None) -> Files:
    """Gives all of a fine-tuned folder, and the shipped networks that it needs. Raises `ModelError`."""
    loaded = Networks.load(models)
    used = [getattr(loaded, name).path for name in NAMES]
    folders = {"/scorer/models": (SHIPPED, [path for path in used if path.parent == SHIPPED])}
    if models:
        folders["/fine-tuned"] = models, sorted(models.glob("*.onnx"))
    part = {}
    for place, (folder, paths) in folders.items():
        if (folder / WEIGHTS_FILE).exists():
            part[f"{place}/{WEIGHTS_FILE}"] = (folder / WEIGHTS_FILE).read_bytes()
        for path in paths:
            part[f"{place}/{path.name}"] = path.read_bytes()
            part[f"{place}/{path.stem}.about"] = json.dumps(Session(path).metadata, sort_keys=True).encode()
    return part


def _licences(packages: Path, libraries: Path) -> Files:
    """ONNX Runtime's comes with its Python package. Those that come with no package lie beside this file."""
    found = _files_in(_HERE / "licences")
    found["opencv.txt"] = (packages / runtimes.OPENCV_LICENCE).read_bytes()
    for package in ("onnxruntime", "pixies-scorer"):
        for file in files(package) or ():
            if file.name in ("LICENSE", "ThirdPartyNotices.txt"):
                found[f"{package}-{file.stem}.txt"] = file.read_binary()
    for wheel in sorted(libraries.glob("*.dist-info")):
        texts = [text for name, text in _files_in(wheel).items() if re.search("LICEN[CS]E", name, re.IGNORECASE)]
        found[f"{wheel.stem}.txt"] = b"\n\n".join(texts)
    found["unicode.txt"] = (libraries / "babel/locale-data/LICENSE.unicode").read_bytes()
    return found
