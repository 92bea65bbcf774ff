"""Reads a photo: it perceives the cards, finds the grids, and inspects each tableau."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from scoring.text import Text
from vision.cores import each
from vision.decode.seats import find_sightings, sighting_of_one_card
from vision.decode.sighting import Sighting
from vision.decode.tableaux import decode
from vision.errors import NoTableauError, PhotoError
from vision.evidence import Evidence
from vision.load import PhotoSource
from vision.matcher import Matcher
from vision.networks import Networks
from vision.perceive.cards import perceive
from vision.perceive.laid_out import LaidOut, cut_out
from vision.perceive.light import check_colors
from vision.perceive.spaces import SpacesView
from vision.perceive.tableau import inspect_cards
from vision.rectify import Photo

#: Cards that are laid out at random rarely put this many on the spaces of their numbers.
_FACEUP_IN_PLAY = 5
#: A benchmark uses this to time the stages.
StageDone = Callable[[str], None]


@dataclass(frozen=True, eq=False)
class Shot:
    """One photo's tableaux, the central one first. `left_over` counts the numbered cards that belong to none."""

    photo: Photo
    sightings: list[Sighting]
    left_over: int


def read_photo(
    source: PhotoSource,
    networks: Networks,
    matcher: Matcher = Matcher(),
    stage_done: StageDone = lambda _stage: None,
) -> Shot:
    evidence, photo = perceive(source, networks, matcher, stage_done)
    sightings, left_over = find_sightings(evidence, networks.weights)
    check_colors(photo, [card.corners_xy for card in evidence.cards if card.chance_of("numbered", "giant") > 0.5])
    stage_done("grid")
    sightings = each(lambda sighting: _inspected(photo, sighting, networks), sightings)
    stage_done("inspect")
    return Shot(photo, sightings, left_over)


def read_one_card(source: PhotoSource, networks: Networks, matcher: Matcher, space: str) -> Shot:
    """Reads a close-up of the card on a space. It may have been picked up, so it says nothing of a stack."""
    evidence, photo = perceive(source, networks, matcher, may_be_close=True)
    sighting = sighting_of_one_card(evidence, networks.weights, space)
    check_colors(photo, [card.corners_xy for card in sighting.evidence.cards])
    return Shot(photo, [sighting], 0)


def read_laid_out(source: PhotoSource, networks: Networks) -> tuple[LaidOut, Photo]:
    """Reads cards that lie side by side. Raises `PhotoError`."""
    evidence, photo = perceive(source, networks, may_be_close=True)
    if _is_in_play(evidence, networks):
        raise PhotoError(
            Text("These cards are in play. To show your deck, lay them side by side, apart from any game.")
        )
    laid_out = cut_out(photo, evidence, networks)
    check_colors(photo, [card.seen.corners_xy for card in laid_out.cards])
    return laid_out, photo


def _is_in_play(evidence: Evidence, networks: Networks) -> bool:
    """Numbered cards that merely lie in order are no tableau."""
    try:
        sightings, left_over = find_sightings(evidence, networks.weights)
    except NoTableauError:
        return False
    boards = [tableau.board for tableau in decode(sightings, equal_counts=False)]
    faceup = sum(len(board.faceup) for board in boards if len(board.faceup) >= _FACEUP_IN_PLAY)
    return faceup > 2 * left_over and any(
        len(board.faceup) >= _FACEUP_IN_PLAY and (board.giants or board.validated or len(board.facedown) > 1)
        for board in boards
    )


def _inspected(photo: Photo, sighting: Sighting, networks: Networks) -> Sighting:
    grid_xy = sighting.in_the_photo(sighting.lattice.evenly_spaced)
    spaces = SpacesView(photo, grid_xy, networks.spaces, sighting.evidence.blanks)
    evidence = inspect_cards(photo, sighting.evidence, sighting.own_cards, spaces, networks.stack)
    return replace(sighting, evidence=evidence, spaces=spaces.spaces_at(sighting.middles_xy))
