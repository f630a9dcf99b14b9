"""The plain forms in which sentences are compared and shown to models."""

import re
import unicodedata

_DETACHED_CLITIC = re.compile(r"(?<=\w) (n't|'(?:s|t|m|d|re|ve|ll))\b")
_DETACHED_MARK = re.compile(r" (?=[,.!;:)%](?: |$))|(?<=\() ")
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def plain(sentence: str) -> str:
    """Lower case, without question marks or a final stop, and with clitics joined up.

    UPSA's test set is published in tokens (`isn 't`) with no question marks, and the training
    questions are natural text. In this form a model cannot tell one from the other.
    """
    text = " ".join(sentence.lower().translate(_STRAIGHT_QUOTES).replace("?", " ").split())
    return _DETACHED_MARK.sub("", _DETACHED_CLITIC.sub(r"\1", text)).rstrip(". ")


def identity(sentence: str) -> str:
    """What is left without case, spacing and punctuation: equal here means the same sentence."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", sentence).casefold())
