"""What the training commands share. They import torch only after parsing, so that `--help` works without it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pixies.words.terminal import as_text
from scoring.errors import PixiesError


@contextmanager
def faults_explained() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        sys.exit(f'Training needs {error.name}, from the train extra. Install that with: pip install -e ".[train]"')
    except PixiesError as error:
        sys.exit(as_text(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
