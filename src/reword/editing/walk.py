"""What UPSA's and CGMH's walks share, and running many of them at once.

A walk is a generator. It reads as one chain, and yields a slot whenever it needs the language
models, so that the slots of many walks can be filled together.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

import numpy as np

from reword.editing.slots import Constraint, Fillings, Request, Sentence, Slot
from reword.settings import Fraction, PositiveFloat, PositiveInt, Settings

type Asking[Result] = Generator[Request, Fillings, Result]


class WalkSettings(Settings):
    steps: PositiveInt
    shortlist: PositiveInt
    skip_chance: Fraction  # replacing, inserting and deleting share the rest equally
    margin: (
        PositiveFloat | None
    )  # in nats; a filling this far behind the best is not read to its end


class Edit(Enum):
    REPLACE = auto()
    INSERT = auto()
    DELETE = auto()


class Move(NamedTuple):
    step: int
    edit: Edit
    position: int

    def gap(self, sentence: Sentence, max_length: int) -> tuple[Sentence, Sentence] | None:
        """What lies to the left and right of the edit, if it can be made."""
        left = sentence[: self.position]
        if self.edit is Edit.INSERT:
            possible = self.position <= len(sentence) < max_length
            return (left, sentence[self.position :]) if possible else None
        possible = self.position < len(sentence) and (
            self.edit is Edit.REPLACE or len(sentence) > 1
        )
        return (left, sentence[self.position + 1 :]) if possible else None


@dataclass
class Walk:
    source: Sentence
    max_length: int
    constraint: Constraint
    rng: np.random.Generator
    # A walk that has settled asks about the same slots on every sweep.
    known: dict[Slot, Fillings]

    def moves(self, settings: WalkSettings) -> Iterator[Move]:
        """The cursor wraps at the source's length, so that no move depends on the state."""
        edits = self.rng.integers(len(Edit), size=settings.steps) + 1
        for step in np.flatnonzero(self.rng.random(settings.steps) >= settings.skip_chance):
            yield Move(int(step), Edit(edits[step]), int(step) % (len(self.source) + 1))

    def fillings(self, slot: Slot) -> Asking[Fillings]:
        if slot not in self.known:
            self.known[slot] = yield Request(slot, self.constraint)
        return self.known[slot]

    def score(self, sentence: Sentence) -> Asking[float]:
        if not sentence:
            return 0.0
        fillings = yield from self.fillings(Slot(sentence[:-1], (), 0, sentence[-1:]))
        return float(fillings.scores.max(initial=-np.inf))

    def draw(self, slot: Slot, fillings: Fillings) -> tuple[Sentence, float]:
        """A filled sentence, drawn in proportion to its score, and the log of that score."""
        chosen = (fillings.scores + self.rng.gumbel(size=len(fillings.words))).argmax()
        return (*slot.left, int(fillings.words[chosen]), *slot.right), fillings.scores[chosen]

    def accepts(self, log_chance: float) -> bool:
        # Always one draw, or rounding near a chance of 1 would shift every later one.
        return self.rng.random() < math.exp(min(0.0, log_chance))


def run_walks(
    walks: Iterable[Asking[Sentence]],
    fill: Callable[[Sequence[Request]], list[Fillings]],
    chains: int,
) -> Iterator[tuple[int, Sentence]]:
    """Each walk's number and result as it ends. Up to `chains` of them are under way at once."""
    waiting = ((number, walk, None) for number, walk in enumerate(walks))
    answered: list[tuple[int, Asking[Sentence], Fillings | None]] = []
    while answered := [*answered, *islice(waiting, chains - len(answered))]:
        asking, requests = [], []
        for number, walk, fillings in answered:
            try:
                requests.append(walk.send(fillings) if fillings else next(walk))
                asking.append((number, walk))
            except StopIteration as end:
                yield number, end.value
        filled = fill(requests) if requests else []
        answered = [(*asker, fillings) for asker, fillings in zip(asking, filled, strict=True)]
