"""Fetches the runtimes, at pinned versions. The builder's own npm and pip do it, so their settings and caches count."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from itertools import chain
from pathlib import Path
from zipfile import ZipFile

from scoring.errors import PixiesError

#: Each package has the SHA-256 of its file.
_FROM_NPM = {
    "pyodide@314.0.8": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "@opencvjs/web@5.0.0-release.2": "ae2c8a5ee67a0bf814135948c1ef0f18059970b99ae50e8c3d6711f606a8bbf8",
    "onnxruntime-web@1.31.1": "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c",
    "@cornerstonejs/codec-libjpeg-turbo-8bit@1.2.8": "fd9ff70c1199c88cd196fdf975353d0146aa7b25d27b2ed63bfce831b6a1592a",
}
#: The files that a browser needs from each npm package, in the same order.
NPM_FILES = (
    ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"),
    ("opencv_js.js", "opencv_js.wasm"),
    ("ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"),
    ("libjpegturbowasm.js", "libjpegturbowasm.wasm"),
)
#: Only OpenCV's package holds its licence.
OPENCV_LICENCE = "LICENSE"
_FROM_PYPI = {
    "babel==2.19.0": "6d49734aed1d595b2c065d012174df8c83964692f26fc461702281634dd7555b",
    "cachetools==8.0.5": "bfde872a3964b249d4d8ff61a426010e44b2fa95c1984685831f84ceb678dca6",
    "jinja2==3.1.6": "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67",
    "markupsafe==3.0.4": "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300",
    "msgspec==0.23.0": "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    "numpy==2.6.0": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "platformdirs==4.16.0": "b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18",
    "pypng==0.20220715.0": "4a43e969b8f5aaafb2a415536c1a8ec7e341cd6a3f957fd5b5f32a4cfeed902c",
}
#: MarkupSafe has no wheel for a browser. It comes from the one for Linux, without its C part.
_WHEELS = "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux_2_28_x86_64"


def run(program: str, *arguments: str | Path, within: Path) -> None:
    """Raises `PixiesError` with the end of what the program said."""
    if not (found := shutil.which(program)):
        raise PixiesError(f"Building the site needs {program}; install Node.js, which comes with npm, and try again.")
    ran = subprocess.run([found, *arguments], cwd=within, capture_output=True, text=True, errors="replace")
    if ran.returncode:
        said = " ".join(ran.stderr.split())[-600:]
        raise PixiesError(f"The site was not built, as {Path(program).name} failed: {said}")


def fetch(packages: Path, libraries: Path) -> None:
    """Unpacks what is needed of the npm packages into the first folder, and the wheels into the second."""
    packages.mkdir()
    run("npm", "pack", "--loglevel=error", *_FROM_NPM, within=packages)
    download = "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", *_WHEELS, *_FROM_PYPI
    run(sys.executable, *download, within=packages)
    by_hash = {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in packages.iterdir()}
    wanted = {OPENCV_LICENCE, *chain(*NPM_FILES)}
    for name, pinned in (_FROM_NPM | _FROM_PYPI).items():
        if pinned not in by_hash:
            raise PixiesError(f"The site was not built, as the download of {name} is not the file that was pinned.")
        if name in _FROM_NPM:
            with tarfile.open(by_hash[pinned]) as package:
                for member in package:
                    if (file := Path(member.name).name) in wanted and (content := package.extractfile(member)):
                        (packages / file).write_bytes(content.read())
        else:
            with ZipFile(by_hash[pinned]) as wheel:
                wheel.extractall(libraries)
