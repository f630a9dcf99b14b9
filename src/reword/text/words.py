"""spaCy's words, as PUP's models read and write them."""

from collections.abc import Iterable

from reword.text.normalize import plain


def to_words(sentences: Iterable[str]) -> list[list[str]]:
    # Imported here: spaCy takes seconds to load, and training reads words that are already cut.
    import spacy

    tokenizer = spacy.blank("en").tokenizer
    return [[token.text for token in tokenizer(plain(sentence))] for sentence in sentences]


def from_words(words: Iterable[str]) -> str:
    return plain(" ".join(words))
