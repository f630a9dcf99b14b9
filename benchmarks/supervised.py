"""Training tokens and decoded sentences a second, beside Joey NMT on the NMT row's network."""

import argparse
import math
import os
import random
import tempfile
import time
from pathlib import Path

import joey
import torch
from arena import start
from torch import Tensor

import reword
from reword.corpora.downloads import QUORA
from reword.corpora.readers import read_pairs, read_quora
from reword.decoding.beam import search_all
from reword.decoding.step import State
from reword.device import describe
from reword.files import write_lines
from reword.models.input_feeding import InputFeeding
from reword.systems.supervised_settings import NmtSettings
from reword.text.overlap import split_tokens
from reword.text.symbols import EOS, PAD, SPECIALS
from reword.text.vocabulary import Vocabulary
from reword.text.word_counts import commonest_words
from reword.training.loop import Job, Schedule, train
from reword.training.supervised import Pairs, likelihood

_BATCH = 64
_ONE_PASS = Schedule(
    epochs=1,
    steps_per_epoch=None,
    batch_size=_BATCH,
    learning_rate=0.001,
    decay_learning_rate=False,
    clip_norm=1,
)
# Joey NMT fails on an encoder that reads one way only.
_NMT = NmtSettings(network="nmt", bidirectional=True, schedule=_ONE_PASS)
# The vocabulary of Quora's pairs, to which the demo's is padded.
_WORDS = 24_000
_BEAM = 5
# Barely trained models stop at whim, so both sides must write this many tokens.
_LENGTH = 12


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quora", action="store_true", help="read Quora from REWORD_DATA")
    parser.add_argument("--steps", type=int, default=32, help="updates for each loop")
    parser.add_argument("--sentences", type=int, default=256, help="to decode")
    options = parser.parse_args()
    device = start()
    if options.quora:
        texts = read_quora(Path(os.environ["REWORD_DATA"], QUORA.name)).pairs
    else:
        files = sorted(Path(reword.__file__).parent.glob("corpora/demo/*.tsv"))
        texts = [pair for file in files for pair in read_pairs(file)]
    words = commonest_words((split_tokens(text) for pair in texts for text in pair), _WORDS, 1)
    words += [f"unused{number}" for number in range(_WORDS - len(words))]
    # One pass over these, so that every loop sees the same pairs.
    drawn = random.Random(0).choices(texts, k=options.steps * _BATCH)
    sides = [[split_tokens(pair[side])[: _NMT.max_length] for pair in drawn] for side in (0, 1)]
    vocabulary = Vocabulary(words, _NMT.max_length)
    pairs = Pairs(*(vocabulary.encode(side, sides[0]).to(device) for side in sides))
    print(f"{'Quora' if options.quora else 'The demo'}'s text. {describe(device)}.", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_lines(folder / "words.txt", words[len(SPECIALS) :])
        for name, side in zip(("src", "trg"), sides, strict=True):
            write_lines(folder / f"train.{name}", map(" ".join, side))
            write_lines(folder / f"test.{name}", map(" ".join, side[: options.sentences]))
        job = {"batch": _BATCH, "steps": options.steps, "beam": _BEAM, "length": _LENGTH}
        peer = joey.measure(folder, size=_NMT.size, layers=_NMT.layers, dropout=_NMT.dropout, **job)
        model = InputFeeding(len(words), **_NMT.architecture()).to(device)
        ours = Job("ours", 0, device, folder, checkpoint_seconds=math.inf)
        unsorted = _training(model, pairs, torch.zeros(len(drawn)), ours)
        training = _training(model, pairs, pairs.lengths, ours)
    decoding = _decoding(model, pairs.sources[: options.sentences])

    for label, theirs, rate in (
        ("Decoded sentences a second", peer["decoding"], decoding),
        ("Training tokens a second, with batches of mixed length", peer["training"], unsorted),
        ("Training tokens a second (target 2x)", peer["training"], training),
    ):
        rates = f"Joey NMT {joey.VERSION} {theirs:,.1f}, ours {rate:,.1f}"
        print(f"{label}: {rates}: {rate / theirs:.1f}x")


def _training(model: InputFeeding, pairs: Pairs, lengths: Tensor, job: Job) -> float:
    started = time.perf_counter()
    train(model, lengths, likelihood(model, pairs), dict, _ONE_PASS, job)
    return int((pairs.targets != PAD).sum()) / (time.perf_counter() - started)


def _decoding(model: InputFeeding, sources: Tensor) -> float:
    class Endless:
        start = model.start

        def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
            log_probs, state = model.step(tokens, state)
            log_probs[:, EOS] = -torch.inf
            return log_probs, state

    started = time.perf_counter()
    search_all(Endless(), sources, _LENGTH, _BEAM)
    return len(sources) / (time.perf_counter() - started)


if __name__ == "__main__":
    main()
