"""Each labelled photo anywhere under `datasets/` is a test."""

import pytest

from benchmarks.datasets import labelled_photos, recorded, worse_than_recorded
from pixies.measuring.datasets import DATASETS

NAMES = [photo.relative_to(DATASETS).as_posix() for photo in labelled_photos(DATASETS)]


@pytest.mark.parametrize("name", NAMES, ids=[f"datasets/{name}" for name in NAMES])
def test_it_reads_no_worse(name):
    if worse := worse_than_recorded(DATASETS / name, recorded(DATASETS).get(name)):
        pytest.fail("\n".join([f"datasets/{name}", *worse]), pytrace=False)
