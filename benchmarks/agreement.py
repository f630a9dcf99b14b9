"""How well the student ranks the trained PUP's outputs, for sentences that neither has seen."""

import argparse
from dataclasses import replace
from pathlib import Path

import torch
from arena import start
from trained_arena import from_workspace

from reword.reward.student import StudentReward, agreement
from reword.reward.teacher import Teacher
from reword.systems.lstm_decoding import write
from reword.training.progressive import MEAN_EPSILON


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, help="one in which `drl` has run")
    parser.add_argument("--sentences", type=int, default=1000, help="how many to rank")
    options = parser.parse_args()
    arena = from_workspace(options.workspace, start(), policy="pup")
    teacher = _of_validation_sentences(arena.teacher, options.sentences)
    pupil = StudentReward.of(arena.student, teacher)
    sources = teacher.vocabulary.encode(teacher.corpus.train_words).to(arena.job.device)
    print(f"{arena.description}: {len(sources):,} validation sentences (target 0.9).")
    for name, explore in {"Greedy": 0.0, "Sampled as in training": MEAN_EPSILON}.items():
        tokens = write(arena.warm_start, sources, explore)
        lessons = teacher.mark_all(torch.arange(len(sources)), tokens.__getitem__)
        print(
            f"{name:<24}Spearman {agreement(pupil, lessons):.3f}"
            f"   full-size reward {lessons.rewards.mean():.3f}"
        )


def _of_validation_sentences(teacher: Teacher, count: int) -> Teacher:
    corpus = teacher.corpus
    corpus = replace(corpus, train=corpus.valid[:count], train_words=corpus.valid_words[:count])
    vectors = teacher.vectors._replace(sentences=teacher.reward.encode(corpus.train).half())
    return Teacher(teacher.reward, corpus, vectors)


if __name__ == "__main__":
    main()
