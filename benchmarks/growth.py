"""Time and peak memory with a workspace's corpus, and with ten times as much. Linux only."""

import argparse
import resource
import shutil
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import torch
from arena import start
from trained_arena import from_workspace

from reword.corpora.corpus import Corpus
from reword.corpora.datasets import RawDataset, split
from reword.files import read_json
from reword.pipeline.params import load_params
from reword.reward.corpus_vectors import CorpusVectors
from reword.reward.student import StudentReward
from reword.reward.teacher import join
from reword.systems.expert import load_lessons
from reword.tensors import load_tensors, save_tensors
from reword.text.word_counts import commonest_words
from reword.text.words import to_words

_UPDATES = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, help="one in which `distil` has run")
    workspace = parser.parse_args().workspace
    for copies in (1, 10):
        print(f"{copies:>2}x  {_alone(_preprocess, workspace, copies)}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            _alone(_repeat, workspace, Path(folder), copies)
            print(f"{copies:>2}x  {_alone(_reinforce, Path(folder))}", flush=True)


def _alone(task: Callable[..., str | None], *arguments: object) -> str | None:
    """In a process of its own, since a process's peak memory never falls."""
    with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as pool:
        return pool.submit(task, *arguments).result()


def _preprocess(workspace: Path, copies: int) -> str:
    params = load_params(workspace / "params.yaml")
    name, entry = next(iter(params.datasets.items()))
    raw = RawDataset(**read_json(workspace / "work/raw" / name / "raw.json"))
    # A word of its own keeps each copy of a sentence from being dropped as a duplicate.
    tags = ["", *(f" copy{number}" for number in range(1, copies))]
    raw.pairs = [(first + tag, second + tag) for tag in tags for first, second in raw.pairs]
    raw.sentences = [sentence + tag for tag in tags for sentence in raw.sentences]
    started = time.perf_counter()
    train = split(raw, replace(entry, train_size=entry.train_size * copies), seed=0).train
    commonest_words(to_words(train), entry.vocabulary_size, params.preprocess.min_count)
    return f"Preprocess {len(train):,} sentences: {time.perf_counter() - started:.0f} s, {_peak()}"


def _repeat(workspace: Path, folder: Path, copies: int) -> None:
    """Fill `folder` with what the DRL phase reads, with each sentence there `copies` times."""
    name = next(iter(load_params(workspace / "params.yaml").datasets))
    old, new = workspace.resolve() / "work", folder / "work"
    corpus = Corpus.load(old / "corpora" / name)
    longer = replace(corpus, train=corpus.train * copies, train_words=corpus.train_words * copies)
    longer.save(new / "corpora" / name)
    file = Path("vectors", name, "train/vectors.safetensors")
    sentences, words = load_tensors(CorpusVectors, old / file)
    save_tensors(CorpusVectors(torch.cat([sentences] * copies), words), new / file)
    lessons = join([load_lessons(old / "expert" / name)] * copies)
    save_tensors(lessons, new / "expert" / name / "expert.safetensors")
    shutil.copy(workspace / "params.yaml", folder)
    for unchanged in ("fluency", "students", "models"):
        (new / unchanged).symlink_to(old / unchanged)


def _reinforce(workspace: Path) -> str:
    started = time.perf_counter()
    arena = from_workspace(workspace, start())
    loop = arena.our_loop(StudentReward.of(arena.student, arena.teacher), arena.schedule)
    loop.step()
    ready = time.perf_counter()
    rate = sum(loop.step() for _ in range(_UPDATES)) / (time.perf_counter() - ready)
    return (
        f"DRL on {len(arena.episodes.sources):,} sentences: {ready - started:.0f} s to start, "
        f"{rate:,.0f} episodes/s, {_peak()}"
    )


def _peak() -> str:
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.2f} GiB"


if __name__ == "__main__":
    main()
