"""Times each stage from file to score, beside a plain Pillow decode: `python -m benchmarks.speed --help`."""

import argparse
import resource
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from PIL import Image

import pixies
from benchmarks.rig.photos import as_phone_photo
from pixies.recognition import load_networks
from pixies.whole_table.round import Round
from vision.pipeline import read_photo


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def _time_once(path: Path, models: Path | None, table: bool, times: dict[str, list[float]]) -> None:
    marks = [time.perf_counter()]

    def done(stage: str) -> None:
        marks.append(time.perf_counter())
        times[stage].append(marks[-1] - marks[-2])

    with Image.open(path) as image:
        image.load()
        done("plain decode")
    shot = read_photo(path, load_networks(models), stage_done=done)
    for reading in (Round.of([shot]) if table else Round.of_the_central(shot)).readings:
        pixies.score(reading.board)
    done("decode, score")
    times["file to score"].append(marks[-1] - marks[1])


def main() -> None:
    parser = argparse.ArgumentParser(description="Time each stage, and show the peak memory.")
    parser.add_argument("photo", type=Path, nargs="?", default=Path(pixies.__file__).with_name("sample.jpg"))
    parser.add_argument("--table", action="store_true", help="read every tableau of the photo")
    parser.add_argument("--as-is", action="store_true", help="do not enlarge the photo to 12 megapixels")
    parser.add_argument("--runs", type=int, default=30, help="1000 shows whether memory grows")
    parser.add_argument("--models", type=Path)
    args = parser.parse_args()
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        path = args.photo if args.as_is else Path(scratch, "photo.jpg")
        if not args.as_is:
            path.write_bytes(as_phone_photo(args.photo))
        with Image.open(path) as image:
            print(f"{image.width}×{image.height} pixels, {path.stat().st_size / 1e6:.1f} MB, median of {args.runs}")
        _time_once(path, args.models, args.table, defaultdict(list))
        for run in range(1, args.runs + 1):
            _time_once(path, args.models, args.table, times)
            if run in (10, 100, 500, args.runs):
                print(f"peak memory after {run} photos: {_peak_megabytes():.0f} MB")
    for stage, seconds in times.items():
        print(f"{stage:<14}{median(seconds) * 1000:7.1f} ms")
    print(f"ratio         {median(times['file to score']) / median(times['plain decode']):7.2f}")


if __name__ == "__main__":
    main()
