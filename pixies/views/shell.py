"""What every phone page loads before its first screen: the static files, and the manifest of the app."""

from collections.abc import Mapping
from pathlib import Path

FOREST = "#1d4231"


def static_files(folder: Path, prefix: str = "") -> dict[str, Path]:
    """Gives the files in a folder, by the paths under which a page serves them."""
    return {prefix + path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.*"))}


FILES = static_files(Path(__file__).with_name("static"), "views/")


def app_manifest(assets: str, is_standalone: bool) -> Mapping[str, object]:
    """It holds no secret, since Chrome on Android sends it to Google to make the icon."""
    return {
        "name": "Pixies Scorer",
        "short_name": "Pixies",
        "id": "./",
        "start_url": "./",
        "display": "standalone" if is_standalone else "browser",
        "theme_color": FOREST,
        "background_color": FOREST,
        "icons": [{"src": f"{assets}/icon-{side}.png", "sizes": f"{side}x{side}"} for side in (192, 512)],
    }
