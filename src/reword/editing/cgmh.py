"""CGMH (Miao et al., 2019): Metropolis-Hastings sampling of sentences that keep the keywords."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from reword.editing.keywords import keyword_match
from reword.editing.slots import Sentence, Slot
from reword.editing.walk import Asking, Edit, Move, Walk, WalkSettings
from reword.settings import Fraction
from reword.text.overlap import sentence_bleu

# A keyword match counts in full above 0.7, and falls linearly to nothing at 0.65.
_MATCHES, _WEIGHTS = (0.65, 0.7, 1.0), (0.0, 0.7, 1.0)


class CgmhSettings(WalkSettings):
    method: Literal["cgmh"]
    # The walk ends at the first sentence whose BLEU against the source is below this.
    stop_bleu: Fraction
    # A move that leaves no more than this share of the score is refused. At 0, sampling is exact.
    least_ratio: Fraction

    def constraint(
        self,
        source: Sentence,
        keywords: Sequence[int],
        vectors: NDArray[np.float32],
        slot: Slot,
        words: NDArray[np.int64],
    ) -> NDArray[np.float64]:
        weights = np.interp(keyword_match(keywords, vectors, slot, words), _MATCHES, _WEIGHTS)
        with np.errstate(divide="ignore"):
            return np.log(weights)

    def walk(self, walk: Walk, vocabulary_size: int) -> Asking[Sentence]:
        sentence = walk.source
        score = yield from walk.score(sentence)
        for move in walk.moves(self):
            sentence, score = yield from self.step(walk, move, sentence, score)
            if sentence_bleu(sentence, walk.source) < self.stop_bleu:
                break
        return sentence

    def step(
        self, walk: Walk, move: Move, sentence: Sentence, score: float
    ) -> Asking[tuple[Sentence, float]]:
        """The next sentence and its log score.

        A word w fills a slot with chance g(w) = score(w) / Z, where Z sums over the shortlist. So
        the Metropolis-Hastings ratio is 1 to replace, Z / score(old) to insert, and score(new) / Z
        to delete. It is 0 for the removal of a word that could not be proposed back.
        """
        if not (gap := move.gap(sentence, walk.max_length)):
            return sentence, score
        slot = Slot(*gap, self.shortlist)
        fillings = yield from walk.fillings(slot)
        removed = () if move.edit is Edit.INSERT else (sentence[move.position],)
        if not (len(fillings.words) and np.isin(removed, fillings.words).all()):
            return sentence, score
        log_z = float(np.logaddexp.reduce(fillings.scores))
        if move.edit is Edit.DELETE:
            proposed = slot.left + slot.right
            new_score = yield from walk.score(proposed)
            log_ratio = new_score - log_z
        else:
            proposed, new_score = walk.draw(slot, fillings)
            log_ratio = log_z - score if move.edit is Edit.INSERT else 0.0
        plausible = math.exp(min(0.0, new_score - score)) > self.least_ratio
        if walk.accepts(log_ratio) and plausible:
            return proposed, new_score
        return sentence, score
