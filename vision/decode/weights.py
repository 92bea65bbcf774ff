"""The weights of decoding that ship beside the models. `training/calibrate.py` fits most, and names the others.

The values here are where a fit starts and what it leans to, so a weight on which the labelled photos
say nothing keeps its value. All are log-odds unless their comment says otherwise.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # Whether an outline is a card, and of what kind.
    look_trust: float = 0.8  # times the reader's logits
    detector_trust: float = 1.0  # times the detector's logit
    numbered: float = 1.0
    back: float = 0.0
    plain_back: float = -1.0
    giant: float = 0.0
    unknown_face: float = -1.0
    misshapen: float = -1.0  # for each tenth of a card's width that its corners are off
    covered: float = -20.0  # times the share that lies under a numbered card
    no_card_at_all: float = -5.0  # however sure the reader is

    # Which card it is.
    card_trust: float = 0.8  # times the reader's logits
    color_trust: float = 0.8  # times the reader's logits
    lookalike: float = -2.3  # a card that only has more of the symbols that are hidden
    misread: float = -8.0  # that a card is not at all what it seems
    unknown_is_numbered: float = -3.5
    unknown_is_facedown: float = -1.0  # a plain sleeve back has no print to know it by
    unknown_is_giant: float = -2.0
    lesson: float = 12.0  # for a card that is like a picture of a Giant in the deck

    # Which space it lies on.
    in_place: float = 6.5  # against being a stray, for a card in the very middle of a space
    scatter: float = 0.16  # in card widths
    giant_scatter: float = 0.19  # in card widths
    scatter_tail: float = 12.0  # degrees of freedom
    sideways: float = -4.0

    # Whether a space holds a card, by the picture of the space itself.
    space_trust: float = 0.8  # times the spaces finder's logit, where that is for a card
    bare_trust: float = 1.0  # times that logit, where it is against a card
    undetected: float = -4.0  # for a card in plain view
    hidden_card: float = 0.0  # for one that is covered or out of the frame
    giant_beyond_frame: float = -3.0  # on top of that: people frame the Giants that they have

    # Whether a card lies beneath it.
    stack_trust: float = 1.0  # times the stack finder's logit
    fanned_shows: float = 0.5
    dropped_shows: float = 0.5
    out_of_habit: float = -3.5
    hidden_by_chance: float = -6.5
    false_stack: float = -11.0  # however sure the stack finder is
    odd_rim: float = -5.5  # a border or sleeve that makes every card seem dropped on another
    sliver_may_be_mine: float = -3.8  # for a fanned card in sight that seems to be a neighbour's
    same_place: float = -5.0  # two lower cards where one is seen
    facing_reach: float = 0.5  # in card widths: how near two claims must be to be about one sliver
    facing_both: float = -6.0  # that both have a lower card there

    # A player's habit, against fanning out.
    drops: float = 0.0
    mixes: float = -1.5
    squares_some: float = -4.0
    squares_all: float = -1.0

    # How many cards legal play validates.
    each_stack: float = 0.0
    each_stack_by_facedown: float = 0.2
    no_stack: float = -1.5
    against_the_rules: float = -5.0

    # Misplays and slips of the finger, as the other tableaux of a round show them. No generated scene has any.
    card_twice: float = -9.0
    card_more_or_less: float = -6.5
    cards_more_or_less: float = -8.5
