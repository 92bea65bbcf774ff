"""Why a photo gave no reading."""

from scoring.errors import PixiesError


class PhotoError(PixiesError, ValueError):
    """A file that cannot be used as a photo."""


class NoTableauError(PhotoError):
    """A sound photo that shows no Pixies tableau."""


class ModelError(PixiesError):
    """A model file that is missing or damaged."""
