"""Subword vocabularies: sentencepiece's unigram model (Kudo, 2018)."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import Self

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from reword.errors import RewordError
from reword.text.symbols import EOS, PAD, SOS, SPECIALS, UNK


class Subwords:
    def __init__(self, model: bytes) -> None:
        self.model = model
        self._processor = SentencePieceProcessor(model_proto=model)

    @classmethod
    def learn(cls, sentences: Iterable[Sequence[str]], size: int) -> Self:
        """`size` pieces, the special tokens included, from sentences that are cut into words."""
        model = io.BytesIO()
        try:
            SentencePieceTrainer.train(
                sentence_iterator=iter(dict.fromkeys(map(" ".join, sentences))),
                model_writer=model,
                vocab_size=size,
                normalization_rule_name="identity",
                # The thread count changes the order of sums, and so the pieces.
                num_threads=1,
                minloglevel=2,
                unk_id=UNK,
                pad_id=PAD,
                bos_id=SOS,
                eos_id=EOS,
            )
        except RuntimeError as error:
            if most := re.search(r"value <= (\d+)", str(error)):
                reason = f"The largest that it can is {most[1]}."
            elif least := re.search(r"required_chars\. \d+ vs (\d+)", str(error)):
                reason = f"Its characters alone need {least[1]}."
            else:
                raise
            raise RewordError(f"This corpus cannot give {size} subwords. {reason}") from None
        return cls(model.getvalue())

    @property
    def pieces(self) -> list[str]:
        ids = range(len(SPECIALS), len(self._processor))
        return [*SPECIALS, *self._processor.id_to_piece(list(ids))]

    def split(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        texts = list(map(" ".join, sentences))
        pieces: list[list[str]] = self._processor.encode(texts, out_type=str, num_threads=1)
        return pieces

    def join(self, pieces: Sequence[str]) -> list[str]:
        return "".join(pieces).replace("\u2581", " ").split()
