"""Fine-tunes the models on an owner's deck and labelled photos: `python -m training.finetune --help`."""

import argparse
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pixies.words.terminal import say
from scoring.cards import CARDS
from scoring.errors import PixiesError
from training.calibrate import calibrate
from training.command import faults_explained
from training.comparison import Comparison, advice, measure
from training.generate import Materials, add_source_options, write_scenes
from training.manifest import entry_of, record
from training.own_art import gather_art
from training.own_photos import OwnPhotos, prepare
from training.recipe import validation_studios
from vision.networks import SHIPPED, WEIGHTS_FILE, Networks

#: With the reading, fitting and measuring round it, this stays within half an hour on two cores.
MINUTES, SCENES = 18, 300
_FITTING_SEED, _MEASURING_SEED = 103, 104
#: One photo of play in so many is held out, up to so many. So many more help to fit the weights of decoding.
_HELD_OUT, _MOST_HELD_OUT, _MOST_TO_FIT = 4, 100, 100
#: Scenes speak for an owner's photos only if they show this share of the numbered cards.
_MOST_OF_THE_DECK = 0.8


def finetune(
    photos: Path | None,
    out: Path,
    materials: Materials,
    steps: int | None = None,
    scene_count: int = SCENES,
    minutes: float = MINUTES,
) -> bool:
    """Writes the models into `out`, and says whether they are better than the shipped ones."""
    from training.fit import Length
    from training.tuning import Tuning

    if out.resolve() == SHIPPED.resolve():
        raise PixiesError("That folder holds the shipped models; name another for the result.")
    work, shipped = out / ".finetune-work", Networks.load()
    _stage(1, "Reading the deck and the photos")
    prepared = prepare(photos, work / "photos", shipped) if photos else OwnPhotos()
    art, deck = gather_art(materials.art, prepared.deck, work / "art")
    materials = replace(materials, art=art)
    if not (deck.pictures or prepared.tableaux):
        shutil.rmtree(work)
        raise PixiesError("There is nothing to learn from: no deck has been learnt, and no photo has a usable label.")
    held_out = [*prepared.tableaux][1::_HELD_OUT][:_MOST_HELD_OUT]
    to_learn = [label for photo, label in prepared.tableaux.items() if photo not in held_out]
    say(f"Cards of the deck: {len(deck.pictures)}")
    say(f"Photos to learn from: {len(to_learn + prepared.laid_out)}, and held out: {len(held_out)}")
    has_numbered = len(deck.of(CARDS)) >= _MOST_OF_THE_DECK * len(CARDS)
    if not (has_numbered or held_out):
        say("With neither your numbered cards nor a photo to hold out, the result cannot be recommended.")

    _stage(2, "Drawing scenes to measure on")
    plain, with_mishaps, *_ = validation_studios(materials, squared=False)
    own_print = replace(plain, sharp=True, sleeves=plain.sleeves if plain.deck.rim is None else ("none",))
    write_scenes(own_print, work / "measuring", _MEASURING_SEED, scene_count)

    _stage(3, f"Training for {steps} steps" if steps else f"Training for {minutes:g} minutes")
    length = f"--steps {steps}" if steps else f"--minutes {minutes:g}"
    how = {"command": f"python -m training.finetune PHOTOS OUT {length} --scenes {scene_count}"}
    Tuning(materials, to_learn + prepared.laid_out).write_models(
        work, out, Length(steps) if steps else Length(1, minutes), how
    )

    _stage(4, "Fitting the weights of decoding" if to_learn else "Keeping the weights of decoding")
    if to_learn:  # the networks are too sure of what they have just learnt, so new scenes weigh in as well
        fitting = write_scenes(with_mishaps, work / "fitting", _FITTING_SEED, scene_count // 2)
        fitted = calibrate(out, fitting + to_learn[:_MOST_TO_FIT], shipped.weights)
        record(out / WEIGHTS_FILE, {**how, **fitted, "started_from": entry_of(SHIPPED / WEIGHTS_FILE)})
    else:
        record(Path(shutil.copy(SHIPPED / WEIGHTS_FILE, out)), entry_of(SHIPPED / WEIGHTS_FILE))

    _stage(5, "Measuring before and after, with the deck known")
    both = (shipped, Networks.load(out))

    def compared(title: str, paths: Sequence[Path]) -> Comparison:
        comparison = Comparison(title, *(measure(paths, networks, deck, title) for networks in both))
        say("", *comparison.table().splitlines())
        return comparison

    on_photos = compared("Photos held out", held_out) if held_out else None
    on_scenes = compared("New drawn scenes", sorted((work / "measuring").glob("*.jpg")))
    is_better, why = advice(on_photos, on_scenes, has_numbered)
    shutil.rmtree(work)  # only a stopped run is resumed; the next may have other photos
    if is_better:
        say("", f"Recommended: {why}.", f"Use it with: pixies serve --models {out}")
    else:
        say("", f"Not recommended: {why}.")
    return is_better


def _stage(number: int, title: str) -> None:
    say(f"[{number}/5] {title}")


def _positive(text: str) -> float:
    if not 0 < float(text) < 10**6:
        raise argparse.ArgumentTypeError("must be above 0")
    return float(text)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fine-tune the models on the learnt deck, and on labelled photos.")
    parser.add_argument("photos", type=Path, nargs="?", help="folder of NAME.jpg with NAME.json")
    parser.add_argument("out", type=Path, help="folder to write, for --models")
    add_source_options(parser)
    parser.add_argument("--minutes", type=_positive, default=MINUTES, help=f"of training (default: {MINUTES})")
    parser.add_argument("--steps", type=int, help="train for so many steps instead")
    parser.add_argument("--scenes", type=int, default=SCENES, help=f"drawn scenes to measure on (default: {SCENES})")
    args = parser.parse_intermixed_args()
    with faults_explained():
        import torch

        torch.set_flush_denormal(True)
        finetune(args.photos, args.out, Materials.of(args), args.steps, max(args.scenes, 4), args.minutes)


if __name__ == "__main__":
    main()
