"""Photos to readings: perceiving, then decoding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from scoring.checks import Notice
from scoring.text import Text
from vision.cores import each
from vision.deck import NO_DECK, Deck
from vision.decode.answers import Answers
from vision.decode.notices import photo_notice
from vision.decode.seats import find_sightings
from vision.decode.sighting import Sighting
from vision.decode.tableaux import Tableau, decode
from vision.errors import NoTableauError, PhotoError
from vision.evidence import Evidence
from vision.lessons import Lesson
from vision.load import PhotoSource
from vision.networks import Networks
from vision.perceive.cards import perceive
from vision.perceive.laid_out import LaidOut, cut_out
from vision.perceive.light import check_colors
from vision.perceive.tableau import look_closer
from vision.reading import Option, Question, Reading, SpaceReading
from vision.rectify import TILE_WINDOW, Photo

#: By chance, fewer cards than this lie as their numbers say.
_FACEUP_IN_PLAY = 5
#: Lets a benchmark keep time.
StageDone = Callable[[str], None]


@dataclass(frozen=True, eq=False)
class Shot:
    """One photo's tableaux, the central one first. `left_over` counts the numbered cards that belong to none."""

    photo: Photo
    sightings: list[Sighting]
    left_over: int

    def central(self, answers: Answers | None = None) -> Tableau:
        (tableau,) = decode(self.sightings[:1], [answers or Answers()])
        others = [photo_notice("several_tableaux")] * (len(self.sightings) > 1)
        return replace(tableau, warnings=(*tableau.warnings, *others))

    def reading(self, sighting: Sighting, tableau: Tableau) -> Reading:
        corners = {space: sighting.evidence.cards[index].corners_xy for space, index in tableau.cards.items()}
        crops = {space: partial(self.photo.crop, corners_xy, TILE_WINDOW) for space, corners_xy in corners.items()}
        spaces = {
            space: SpaceReading(chances, tableau.validated.get(space, 0), corners.get(space), crops.get(space))
            for space, chances in tableau.contents.items()
        }
        return Reading(tableau.board, tableau.questions, tableau.warnings, spaces, self.photo.pixels, tableau.unseen)

    def central_reading(self, problems: Sequence[Notice] = (), answers: Answers | None = None) -> Reading:
        """One that can be answered. `problems` are further warnings."""
        reading = self.reading(self.sightings[0], self.central(answers))
        answered = partial(self._answered, problems, answers or Answers())
        return replace(reading, warnings=(*reading.warnings, *problems), _answered=answered)

    def _answered(self, problems: Sequence[Notice], answers: Answers, question: Question, option: Option) -> Reading:
        question.check_is_of(range(1))
        return self.central_reading(problems, answers.and_also(question, option))


def look(
    source: PhotoSource,
    networks: Networks,
    lessons: Sequence[Lesson],
    deck: Deck = NO_DECK,
    stage_done: StageDone = lambda _stage: None,
) -> Shot:
    evidence, photo = perceive(source, networks, lessons, deck, stage_done)
    sightings, left_over = find_sightings(evidence, networks.weights)
    check_colors(photo, [card.corners_xy for card in evidence.cards if card.chance_of("numbered", "giant") > 0.5])
    stage_done("grid")
    sightings = each(lambda sighting: _seen_closer(photo, sighting, networks, deck), sightings)
    stage_done("look closer")
    return Shot(photo, sightings, left_over)


def look_at_laid_out(
    source: PhotoSource, networks: Networks, lessons: Sequence[Lesson] = (), deck: Deck = NO_DECK
) -> tuple[LaidOut, Photo]:
    """For cards that lie side by side. Raises `PhotoError`."""
    evidence, photo = perceive(source, networks, lessons, deck, may_be_close=True)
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


def _seen_closer(photo: Photo, sighting: Sighting, networks: Networks, deck: Deck) -> Sighting:
    evidence, spaces = look_closer(
        photo, sighting.evidence, sighting.own_cards, sighting.middles_xy, networks, deck.rim
    )
    return replace(sighting, evidence=evidence, spaces=spaces)
