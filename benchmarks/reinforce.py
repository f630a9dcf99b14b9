"""Episodes a second in PUP's DRL phase, rewards included: our loop beside the plain one."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

import torch
import untrained_arena
from arena import Arena, Loop, batches_of, start
from plain_pup import BATCH_SIZE

import reword
from reword.device import describe
from reword.reward.student import StudentReward
from reword.training.progressive import EpisodeReward

# The loops take turns, so that a busy moment on the machine falls on all of them.
_TURNS = 4
# So small that every loop keeps writing the warm start's sentences.
_LEARNING_RATE = 1e-8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data = parser.add_mutually_exclusive_group()
    data.add_argument("--workspace", type=Path, help="use this workspace's corpus and models")
    data.add_argument("--quora", action="store_true", help="use the Quora file in $REWORD_DATA")
    data.add_argument("--synthetic", action="store_true", help="use random words and weights")
    parser.add_argument("--seconds", type=float, default=24, help="the time for each loop")
    options = parser.parse_args()
    if options.quora and "REWORD_DATA" not in os.environ:
        parser.error("--quora needs REWORD_DATA to name the folder of real corpora")
    arena = _arena(options, start())
    print(f"{arena.description}. {describe(arena.job.device)}; the plain loop is in fp32.")

    small = batches_of(BATCH_SIZE, 1, _LEARNING_RATE)
    large = replace(arena.schedule, learning_rate=_LEARNING_RATE)
    episodes = large.batch_size * large.samples
    student = StudentReward.of(arena.student, arena.teacher)
    loops = {
        f"Plain: batch {BATCH_SIZE}, full-size scorers": arena.plain_loop(_LEARNING_RATE),
        f"Ours: batch {BATCH_SIZE}, the same scorers": arena.our_loop(_in_fp32(arena), small),
        f"Ours: batch {BATCH_SIZE}, student": arena.our_loop(student, small),
        f"Ours: batch {episodes}, student": arena.our_loop(
            student, replace(large, batch_size=episodes, samples=1, baseline="vae")
        ),
        f"Ours: {large.batch_size} sources x {large.samples} samples, student": arena.our_loop(
            student, large
        ),
    }
    rates = _rates(list(loops.values()), options.seconds)
    for label, rate in zip(loops, rates, strict=True):
        print(f"{label:<44}{rate:>10,.1f} episodes/s{rate / rates[0]:>8.1f}x")
    print(f"At equal batch size with the same reward models: {rates[1] / rates[0]:.1f}x")
    print(f"As the pipeline trains (target 20x): {rates[-1] / rates[0]:.1f}x")


def _arena(options: argparse.Namespace, device: torch.device) -> Arena:
    if options.synthetic:
        return untrained_arena.synthetic(device)
    if options.workspace:
        from trained_arena import from_workspace

        return from_workspace(options.workspace, device)
    from reword.corpora.readers import read_pairs, read_quora

    if options.quora:
        path = Path(os.environ["REWORD_DATA"], "quora", "quora_duplicate_questions.tsv")
        return untrained_arena.from_sentences("Quora", read_quora(path).sentences[:20_000], device)
    files = sorted(Path(reword.__file__).parent.glob("corpora/demo/*.tsv"))
    texts = [text for file in files for pair in read_pairs(file) for text in pair]
    return untrained_arena.from_sentences("The demo's text", texts, device)


def _in_fp32(arena: Arena) -> EpisodeReward:
    """Our loop would run the plain loop's scorers in bf16, where there is bf16."""
    return torch.autocast(arena.job.device.type, enabled=False)(arena.teacher.__call__)


def _rates(loops: list[Loop], seconds: float) -> list[float]:
    episodes, spent = [0] * len(loops), [0.0] * len(loops)
    for loop in loops:
        loop.step()
    for _ in range(_TURNS):
        for number, loop in enumerate(loops):
            done, taken = loop.run_for(seconds / _TURNS)
            episodes[number] += done
            spent[number] += taken
    return [done / taken for done, taken in zip(episodes, spent, strict=True)]


if __name__ == "__main__":
    main()
