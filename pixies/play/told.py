"""Sums up what the players have said of one tableau. It draws no conclusion."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field

from pixies.play.facts import CardAnswer, Dismissed, Face, Fact, Photo, StackAnswer, Typed, Written
from scoring.cards import CARDS, GIANTS, twin_of
from scoring.spaces import EMPTY


@dataclass
class Told:
    """The answers go by space. `drafts` are ticks that wait to be confirmed, and `shown` the ticks before them."""

    photos: list[Photo] = field(default_factory=list)
    written: Written = field(default_factory=Written)
    typed: Typed | None = None
    cards: dict[str, CardAnswer] = field(default_factory=dict)
    #: The spaces that a Giant was taken from, and of which nothing has been said since.
    left_behind: dict[str, CardAnswer] = field(default_factory=dict)
    stacks: dict[str, bool] = field(default_factory=dict)
    drafts: dict[str, bool] = field(default_factory=dict)
    shown: tuple[str, ...] = ()
    no_giants: set[str] = field(default_factory=set)
    dismissed: set[str] = field(default_factory=set)
    #: What had been told when a player first corrected something that was not in question.
    before_corrections: "Told | None" = None

    @classmethod
    def of(cls, facts: Iterable[Fact]) -> "Told":
        told = cls()
        for fact in facts:
            if isinstance(fact, CardAnswer | StackAnswer) and fact.corrects and not told.before_corrections:
                told.before_corrections = deepcopy(told)
            match fact:
                case CardAnswer():
                    told._name(fact)
                case StackAnswer():
                    told._stack(fact)
                case Photo():
                    told.photos.append(fact)
                    told.dismissed.clear()
                    told.no_giants.clear()
                case Written():
                    told.written = fact
                    told.dismissed.update(fact.dismissed)
                case Typed():
                    told.typed = fact
                case Dismissed():
                    told.dismissed.add(fact.key)
        return told

    def _name(self, answer: CardAnswer) -> None:
        if answer.content in GIANTS:  # each exists once
            self.cards = {at: said for at, said in self.cards.items() if said.content != answer.content}
        if answer.content not in CARDS:
            self.stacks.pop(answer.space, None)
            self.drafts.pop(answer.space, None)
        self.cards[answer.space] = answer
        self.left_behind.pop(answer.space, None)
        if answer.came_from and answer.came_from not in self.cards:
            self.left_behind[answer.came_from] = answer

    def _stack(self, answer: StackAnswer) -> None:
        self.no_giants.update(answer.no_giants)
        if answer.shown is not None:
            self.shown = self.shown if self.drafts else answer.shown
            self.drafts |= answer.validated
        else:
            self.stacks |= (self.drafts if answer.confirms else {}) | answer.validated
            self.drafts = {} if answer.confirms else {s: answer.validated.get(s, on) for s, on in self.drafts.items()}

    @property
    def contents(self) -> dict[str, str]:
        return {space: answer.content for space, answer in self.cards.items()}

    @property
    def vacated(self) -> dict[str, str]:
        """Gives what lies where a Giant was taken from: nothing, or its twin if the two lay the wrong way round."""
        contents = self.contents
        for space, answer in self.left_behind.items():
            is_swap = answer.over == twin_of(answer.content) and answer.over not in contents.values()
            contents[space] = answer.over if answer.over and is_swap else EMPTY
        return {space: contents[space] for space in self.left_behind}

    @property
    def faces(self) -> dict[Face, str]:
        """The name that a player gave to each Giant in a photo."""
        return {answer.face: answer.content for answer in self.cards.values() if answer.face}
