"""The lens finder's examples. Each scene's views are made once, and turned and tinted at each showing."""

import pickle
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from scoring.cards import CARDS
from scoring.spaces import FACEDOWN
from training.labelled import CardKey, Example, LabelledScene, color_mix
from training.scenes.chance import Rng
from training.scenes.layout import FOREIGN, THINNEST_SLIVER
from training.stack_examples import flipped, lower_cards_showing, neighbors_of, refined_tops
from vision.arrays import Floats, Pixels
from vision.perceive.lens import LENS_SIDE, LENS_WINDOW, lens_view, pack_offset, squeezed, usual_view


class _View(NamedTuple):
    card: CardKey
    pixels: Pixels
    validated: bool
    #: Nought where there is no lower card, or the label does not place it, as with a real photo.
    offset_xy: Floats
    #: H×W×2, where its own lower card shows, and where others do.
    showing: Pixels


def lens_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    """The target is validated, fanned, the lower card's offset, whether those are known, and two maps."""
    usual, views = _cached_views(rng, scene)
    for view in views:
        if not scene.is_due(view.card):
            continue
        mix = np.eye(4)
        mix[:3, :3] = color_mix(rng)[rng.permutation(3) if rng.random() < 0.3 else slice(3)]
        crop = cv2.merge([cv2.transform(view.pixels, mix), cv2.transform(usual, mix[:3, :3])])
        crop, showing, offset_xy = flipped(rng, crop, view.showing, view.offset_xy)
        if rng.random() < 0.5:  # near its edges, the lens shows a card as a square
            crop, showing, offset_xy = crop.swapaxes(0, 1), showing.swapaxes(0, 1), offset_xy[::-1]
        fanned, known = np.linalg.norm(offset_xy) > THINNEST_SLIVER, not view.validated or offset_xy.any()
        maps = showing.transpose(2, 0, 1).ravel() / 255
        yield Example(
            crop, np.concatenate([[view.validated, fanned], pack_offset(offset_xy), [known], maps]), view.card
        )


def _cached_views(rng: Rng, scene: LabelledScene) -> tuple[Pixels, list[_View]]:
    if scene.cache is None:
        return _views(rng, scene)
    path = scene.cache / f"{scene.path.stem}.pickle"
    if not path.exists():
        scene.cache.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(_views(rng, scene)))
        path.with_suffix(".part").replace(path)
    usual, views = pickle.loads(path.read_bytes())
    return usual, views


def _views(rng: Rng, scene: LabelledScene) -> tuple[Pixels, list[_View]]:
    tops = refined_tops(rng, scene)
    unprinted = (FOREIGN, FACEDOWN) if scene.label.get("plain_backs") else (FOREIGN,)
    pixels = {
        card: lens_view(scene.photo, xy, neighbors_of(rng, card, tops))
        for card, xy in tops.items()
        if card.space and card.content not in unprinted
    }
    if not pixels:
        return np.empty(0), []
    views = []
    for card in pixels:
        if card.content in CARDS:
            showing = squeezed(lower_cards_showing(scene, card, tops[card], LENS_WINDOW))
            showing = cv2.resize(showing, (LENS_SIDE // 4,) * 2, interpolation=cv2.INTER_AREA).astype(np.uint8)
            offset_xy = scene.offset_beneath(card)
            views.append(_View(card.key, pixels[card], card.validated, offset_xy, showing))
    return usual_view(list(pixels.values()), [tops[card] for card in pixels]), views
