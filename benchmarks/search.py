"""Sentences a second of UPSA and CGMH: many chains at once, beside one chain at a time."""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from arena import start
from plain_search import Forgetful, fill_one, one_at_a_time
from scipy.special import softmax

import reword
from reword.corpora.corpus import Corpus
from reword.corpora.readers import read_pairs
from reword.device import describe
from reword.editing.slots import Fillings, Request
from reword.editing.walk import run_walks
from reword.models.language import CorpusModels
from reword.pipeline import workspace
from reword.pipeline.params import Params, load_params
from reword.systems import editing, language
from reword.systems.folder import ModelCard, load_network
from reword.text.vocabulary import Words
from reword.text.word_counts import commonest_words
from reword.text.words import to_words
from reword.training.loop import Job

# The vocabulary of the laptop scale's Quora models, to which the demo's is padded.
_WORDS = 10_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workspace", type=Path, help="use its first corpus and language models")
    parser.add_argument("--sentences", type=int, default=128, help="for many chains at once")
    options = parser.parse_args()
    device = start()
    with tempfile.TemporaryDirectory() as scratch:
        if options.workspace:
            params, work = (
                load_params(options.workspace / "params.yaml"),
                options.workspace / "work",
            )
            name = next(iter(params.datasets))
            corpus, folder = Corpus.load(work / "corpora" / name), work / "language" / name
            print(f"{params.datasets[name].title}'s validation sentences. {describe(device)}.")
        else:
            folder = Path(scratch)
            params, corpus = _train_on_the_demo(folder, device)
            print(f"The demo's text, with models of the real size. {describe(device)}.")
        sources = corpus.valid_words[: options.sentences]
        ratios = {
            name: _compare(name, settings, folder, sources, device)
            for name, settings in params.search.systems.items()
        }
    print(
        f"Many chains against one (target 5x), the lower of the ratios: {min(ratios.values()):.1f}x"
    )


def _compare(
    name: str,
    settings: editing.EditSettings,
    folder: Path,
    sources: list[Words],
    device: torch.device,
) -> float:
    vocabulary = ModelCard.load(folder).vocabulary
    models = load_network(CorpusModels, folder, device)
    ours, chains = editing.filler(models, settings), editing.CHAINS[device.type]

    def rate(run: Callable[..., Iterable[object]], chosen: list[Words], **memory: object) -> float:
        started = time.perf_counter()
        walks = editing.start_walks(chosen, vocabulary, models, settings, 0, **memory)
        return len(list(run(walks))) / (time.perf_counter() - started)

    # Every fourth sentence in order of length, so that the slow loops get as fair a share.
    few = sorted(sources, key=len)[2::4]
    rates = {
        "plain, one chain": rate(partial(one_at_a_time, models=models), few, memory=Forgetful),
        "ours, one chain": rate(partial(run_walks, fill=ours, chains=1), few),
        "ours, many chains": rate(partial(run_walks, fill=ours, chains=chains), sources),
    }
    plain, *_, many = rates.values()
    print(f"{name}: {settings.steps} steps, a shortlist of {settings.shortlist}")
    for label, value in rates.items():
        print(f"  {label:<20}{value:>8.2f} sentences/s{value / plain:>7.1f}x", flush=True)
    distances = []

    def compared(requests: Sequence[Request]) -> list[Fillings]:
        fillings = ours(requests)
        for request, found in zip(requests, fillings, strict=True):
            if request.slot.shortlist and len(found.words):
                distances.append(_distance(found, fill_one(models, request)))
        return fillings

    rate(partial(run_walks, fill=compared, chains=chains), few[::4])
    print(
        f"  Our choice of a word differs from the plain one's with chance {np.mean(distances):.1%}."
    )
    return many / plain


def _distance(ours: Fillings, plain: Fillings) -> float:
    """The total variation between the two distributions over a slot's words."""
    shared = softmax(plain.scores)[np.isin(plain.words, ours.words)]
    return 1 - np.minimum(shared, softmax(ours.scores)[np.isin(ours.words, plain.words)]).sum()


def _train_on_the_demo(folder: Path, device: torch.device) -> tuple[Params, Corpus]:
    workspace.init(folder, "laptop", None)
    params = load_params(folder / "params.yaml")
    files = sorted(Path(reword.__file__).parent.glob("corpora/demo/*.tsv"))
    texts = sorted({text for file in files for pair in read_pairs(file) for text in pair})
    words, held_out = to_words(texts), slice(None, None, 10)
    train = [sentence for number, sentence in enumerate(words) if number % 10]
    vocabulary = commonest_words(train, _WORDS, 1)
    vocabulary += [f"unused{number}" for number in range(_WORDS - len(vocabulary))]
    corpus = Corpus([], train, texts[held_out], words[held_out], vocabulary, 15)
    language.fit(folder, corpus, vocabulary, params.language, Job("language", 0, device, folder))
    return params, corpus


if __name__ == "__main__":
    main()
