"""Fine-tunes the reader, the stack finder and decoding on corrected photos: `python -m training.finetune --help`."""

import argparse
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from pixies.recognition import recognize
from pixies.storage.examples import label_for
from pixies.storage.files import write_safely
from pixies.storage.inputs import photos_in
from scoring.board_file import load_board
from scoring.errors import PixiesError
from training.calibrate import calibrate
from training.export import export
from training.fit import fit
from training.generate import add_source_options, make_studio, write_scenes
from training.manifest import entry_of, record
from training.recipe import validation_studios
from training.supply import from_photos
from training.tasks import TASKS
from training.weights import load_weights
from vision.load import encode_jpeg
from vision.networks import NAMES, SHIPPED, WEIGHTS_FILE, Networks

_SCENE_SEED, _VALIDATION_SEED = 3, 103
#: A board file says what the cards are. Where they lie comes from the other models, which would learn nothing.
_TUNED = ("reader", "stack")
_RATE_SHARE = 0.1


def _locate_cards(photos: Path, folder: Path) -> list[Path]:
    """Pairs each photo's label with the corners that the shipped models find. Returns the new labels."""
    labels = []
    for index, photo in enumerate(photos_in(photos)):
        try:
            board = load_board(photo.with_suffix(".json"))
            reading = recognize(photo, taught=False)
            corners = {s: at.corners_xy.tolist() for s, at in reading.spaces.items() if at.corners_xy is not None}
            write_safely(folder / f"{index:05}.json", label_for(board, corners))
            write_safely(folder / f"{index:05}.jpg", encode_jpeg(reading.photo, 95))
            labels.append(folder / f"{index:05}.json")
        except PixiesError as error:
            print(f"Skipped {photo}: {error}", file=sys.stderr)
    if not labels:
        raise PixiesError(f"{photos} holds no readable photo with a board file beside it.")
    return labels


def finetune(photos: Path, out: Path, art: Path | None, tables: Path | None, steps: int, scene_count: int) -> None:
    if out.resolve() == SHIPPED.resolve():
        raise PixiesError("That folder holds the shipped models; name another for the result.")
    work = out / ".finetune-work"
    own = _locate_cards(photos, work / "photos")
    write_scenes(
        replace(make_studio(art, tables, for_training=True), mishaps=True), work / "scenes", _SCENE_SEED, scene_count
    )
    scenes = sorted((work / "scenes").glob("*.json"))
    # Generated scenes are half the mix, so that the cards which the photos lack are not forgotten.
    labels = scenes + own * max(1, len(scenes) // len(own))
    (examples,) = next(from_photos(labels, _TUNED))
    networks = {name: TASKS[name].build() for name in _TUNED}
    for name, network in networks.items():
        load_weights(network, SHIPPED / f"{name}.onnx", examples[name][0])
    fit(networks, from_photos(labels, _TUNED), work, steps, rate_share=_RATE_SHARE)
    how = {"command": f"python -m training.finetune PHOTOS OUT --steps {steps} --scenes {scene_count}"}
    for name in NAMES:
        shipped = SHIPPED / f"{name}.onnx"
        if name in networks:
            export(name, networks[name], examples[name][0], out)
            record(out / shipped.name, {**how, "steps": steps, "started_from": entry_of(shipped)})
        else:
            record(Path(shutil.copy(shipped, out)), entry_of(shipped))
    # The networks are too sure of what they have just learnt, so new scenes weigh in as well.
    write_scenes(validation_studios(art, tables)[1], work / "validation", _VALIDATION_SEED, scene_count // 2)
    fitted = calibrate(out, [*sorted((work / "validation").glob("*.json")), *own], Networks.load().weights)
    record(out / WEIGHTS_FILE, {**how, **fitted, "started_from": entry_of(SHIPPED / WEIGHTS_FILE)})
    shutil.rmtree(work)  # only a stopped run is resumed; the next may have other photos


def main() -> None:
    parser = argparse.ArgumentParser(description="Fine-tune the models on photos with corrected boards.")
    parser.add_argument("photos", type=Path, help="folder of NAME.jpg with NAME.json")
    parser.add_argument("out", type=Path, help="folder to write, for --models")
    add_source_options(parser)
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--scenes", type=int, default=300, help="generated scenes to mix in")
    args = parser.parse_args()
    try:
        finetune(args.photos, args.out, args.art, args.tables, args.steps, args.scenes)
    except PixiesError as error:
        sys.exit(str(error))
    print(f"Check it on photos that it has not seen: pixies eval FOLDER --models {args.out}")


if __name__ == "__main__":
    main()
