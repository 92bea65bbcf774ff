"""Makes the files of a site. Every address but the first page's changes with its content, so releases never mix."""

import gzip
import hashlib
import json
from base64 import b64encode
from collections.abc import Mapping
from datetime import UTC
from pathlib import Path

from pixies.offline.building.parts import Files, gather
from pixies.storage.files import scratch_folder
from pixies.views.downloads import source_code
from pixies.views.markup import render
from pixies.views.shell import app_manifest, static_files
from pixies.views.viewer import Viewer
from pixies.words.translator import ENGLISH, LANGUAGES, Translator

PAGE, SERVICE_WORKER = "index.html", "service-worker.js"
_STATIC = Path(__file__).parent.parent / "static"
#: A cut download loses only the pieces that were under way.
_PIECE_BYTES = 500_000


def site_files(page_files: Mapping[str, Path], models: Path | None) -> Files:
    """`page_files` are the phone page's static files. Those of the phone alone replace any of the same name."""
    with scratch_folder() as scratch:
        parts, licences = gather(scratch, models)
    pieces, listed = dict[str, bytes](), []
    for part in parts:
        # A static host may not compress WebAssembly, so the web worker unpacks it itself.
        packed = gzip.compress(b"".join(part.values()), compresslevel=6, mtime=0)
        cut = [packed[start : start + _PIECE_BYTES] for start in range(0, len(packed), _PIECE_BYTES)]
        names = [f"pieces/{_digest(piece)}.bin" for piece in cut]
        pieces |= zip(names, cut, strict=True)
        listed.append({"pieces": names, "bytes": len(packed), "files": {name: len(part[name]) for name in part}})
    static = {name: path.read_bytes() for name, path in {**page_files, **static_files(_STATIC)}.items()}
    static["worker/parts.json"] = json.dumps(listed).encode()
    assets = f"assets/{_digest(b''.join(static.values()))}"
    script = static.pop(SERVICE_WORKER)
    shell = {f"{assets}/{name}": content for name, content in static.items()}
    page = _page(assets, megabytes=round(sum(map(len, pieces.values())) / 1e6))
    given = {"ASSETS": assets, "PAGE": page, "SHELL": _checksums(shell), "PIECES": _checksums(pieces)}
    return {
        **pieces,
        **shell,
        **{f"licences/{name}": text for name, text in licences.items()},
        "licences.html": _rendered("licences.html", ENGLISH, assets=assets, licences=sorted(licences)).encode(),
        "source.zip": source_code(),
        "manifest.webmanifest": json.dumps(app_manifest(assets, is_standalone=True)).encode(),
        SERVICE_WORKER: "".join(f"const {name} = {json.dumps(given[name])};\n" for name in given).encode() + script,
        PAGE: page.encode(),
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _checksums(files: Files) -> dict[str, str]:
    """Gives them in the form that a browser's `fetch` checks."""
    return {name: "sha256-" + b64encode(hashlib.sha256(content).digest()).decode() for name, content in files.items()}


def _page(assets: str, megabytes: int) -> str:
    """No server picks the language, so the page holds its words in each."""
    words = {language: _rendered("words_alone.html", language, megabytes=megabytes) for language in LANGUAGES}
    return _rendered(PAGE, ENGLISH, assets=assets, words=words, translators=[*map(Translator, LANGUAGES)])


def _rendered(template: str, language: str, **values: object) -> str:
    return render(Viewer("", Translator(language), UTC, ""), template, values, "pixies.offline")
