"""Measures a folder a photo at a time, so that it can be watched, interrupted, and kept up with mended labels."""

from dataclasses import dataclass, field
from pathlib import Path

from pixies.measuring.labels import label_path
from pixies.measuring.verdict import Verdict, evaluate
from pixies.pictures.picture import for_a_screen
from pixies.storage.inputs import fingerprint, photos_in


@dataclass(frozen=True)
class Measured:
    """One photo under each folder of models. A failure has a JPEG among the `pictures`."""

    label: str
    verdicts: list[Verdict]
    pictures: list[bytes | None]


@dataclass
class Run:
    """None among the `models` stands for the shipped ones."""

    folder: Path
    models: list[Path | None]
    taught: bool
    photos: list[Path] = field(init=False)
    measured: dict[Path, Measured] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.photos = photos_in(self.folder)

    def waiting(self) -> list[Path]:
        """Gives the photos that are not measured yet, or whose label has changed since."""
        self.photos = [photo for photo in self.photos if photo.exists()]
        done = {photo: verdict.label for photo, verdict in [*self.measured.items()]}
        return [photo for photo in self.photos if done.get(photo) != fingerprint(label_path(photo))]

    def measure(self, photo: Path) -> None:
        label = fingerprint(label_path(photo))
        results = [evaluate(photo, models, self.taught, pictured=True) for models in self.models]
        pictures = [None if pixels is None else for_a_screen(pixels) for _, pixels in results]
        self.measured[photo] = Measured(label, [verdict for verdict, _ in results], pictures)

    def results(self) -> list[Measured]:
        return [self.measured[photo] for photo in self.photos if photo in self.measured]
