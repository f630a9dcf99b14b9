"""UPSA (Liu et al., 2020): simulated annealing, as its authors' program does it."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from reword.editing.keywords import keyword_match
from reword.editing.slots import Sentence, Slot
from reword.editing.walk import Asking, Edit, Walk, WalkSettings
from reword.settings import Fraction, PositiveFloat
from reword.text.overlap import sentence_bleu

_LEAST_MATCH = 1e-3


class UpsaSettings(WalkSettings):
    method: Literal["upsa"]
    temperature: PositiveFloat  # at the start; it falls linearly towards zero
    keyword_power: PositiveFloat
    diversity_power: PositiveFloat
    # At 1, as released, a weak language model gains from padding a sentence with common words.
    length_power: Fraction

    def constraint(
        self,
        source: Sentence,
        keywords: Sequence[int],
        vectors: NDArray[np.float32],
        slot: Slot,
        words: NDArray[np.int64],
    ) -> NDArray[np.float64]:
        match = keyword_match(keywords or source[:1], vectors, slot, words)
        # Every word that the source lacks gives the same BLEU.
        kinds, places = np.unique(np.where(np.isin(words, source), words, -1), return_inverse=True)
        filled = ((*slot.left, word, *slot.right) for word in kinds.tolist())
        bleu = np.array([sentence_bleu(sentence, source, smooth=False) for sentence in filled])
        total: NDArray[np.float64] = self.diversity_power * np.log(1.01 - bleu)[places]
        total += self.keyword_power * np.log(match.clip(_LEAST_MATCH))
        return total

    def walk(self, walk: Walk, vocabulary_size: int) -> Asking[Sentence]:
        sentence = walk.source
        score = yield from walk.score(sentence)
        # The copy mechanism: a word that the sentence has ever held may come back.
        seen = {word for word in sentence if word < vocabulary_size}
        for move in walk.moves(self):
            gap = move.gap(sentence, walk.max_length)
            if not gap or (move.edit is Edit.DELETE and move.position == 0):
                continue
            if move.edit is Edit.DELETE:
                proposed = gap[0] + gap[1]
                new_score = yield from walk.score(proposed)
            else:
                slot = Slot(*gap, self.shortlist, tuple(sorted(seen)))
                proposed, new_score = walk.draw(slot, (yield from walk.fillings(slot)))
            gain = new_score / self._length(proposed, walk) - score / self._length(sentence, walk)
            temperature = self.temperature * (1 - move.step / (self.steps + 1))
            if walk.accepts(gain / temperature):
                sentence, score = proposed, new_score
                seen.update(word for word in sentence if word < vocabulary_size)
        return sentence

    def _length(self, sentence: Sentence, walk: Walk) -> float:
        """Between the source's tokens and the sentence's."""
        source_tokens = len(walk.source) + 1
        return source_tokens * math.pow((len(sentence) + 1) / source_tokens, self.length_power)
