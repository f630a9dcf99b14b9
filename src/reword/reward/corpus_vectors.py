"""The similarity encoder's vectors for a corpus, computed once for all training."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from reword.corpora.corpus import Corpus
from reword.progress import in_chunks

CHUNK = 4096


class CorpusVectors(NamedTuple):
    """In half precision: one row for each training sentence, and one for each word on its own."""

    sentences: Tensor
    words: Tensor


def embed_corpus(corpus: Corpus, encode: Callable[[Sequence[str]], Tensor]) -> CorpusVectors:
    def embed(texts: list[str]) -> Tensor:
        return torch.cat(
            [encode(texts[chunk]).half() for chunk in in_chunks(texts, CHUNK, "embed")]
        )

    return CorpusVectors(embed(corpus.train), embed(corpus.vocabulary))
