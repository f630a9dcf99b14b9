"""Whether speed turns into learning: validation reward against the clock, from one warm start.

Both loops run the DRL phase. The full-size scorers measure them, while the clock is stopped.
"""

import argparse
from pathlib import Path

from arena import Loop, start
from plain_pup import LEARNING_RATE
from trained_arena import from_workspace

from reword.device import describe
from reword.models.lstm import Seq2Seq
from reword.reward.student import StudentReward
from reword.systems.lstm_decoding import write


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, help="one in which `distil` has run")
    parser.add_argument("--minutes", type=float, default=20, help="the plain loop's time")
    parser.add_argument("--sentences", type=int, default=1000, help="how many to validate on")
    options = parser.parse_args()
    arena = from_workspace(options.workspace, start())
    print(f"{arena.description}. {describe(arena.job.device)}; the plain loop is in fp32.")
    corpus, reward, vocabulary = (
        arena.teacher.corpus,
        arena.teacher.reward,
        arena.teacher.vocabulary,
    )
    texts = corpus.valid[: options.sentences]
    sources = vocabulary.encode(corpus.valid_words[: len(texts)]).to(arena.job.device)
    vectors = reward.encode(texts)

    def validate(policy: Seq2Seq) -> float:
        outputs = vocabulary.decode(write(policy.eval(), sources))
        policy.train()
        return reward(texts, vectors, outputs).reward.mean().item()

    def follow(name: str, loop: Loop, minutes: float, looks: int) -> list[tuple[float, float]]:
        curve, episodes, seconds = [], 0, 0.0
        for look in range(1, looks + 1):
            done, taken = loop.run_for(60 * minutes * look / looks - seconds)
            episodes, seconds = episodes + done, seconds + taken
            curve.append((seconds, validate(loop.policy)))
            print(
                f"{name}: {seconds:6.0f} s {episodes:9,} episodes  {curve[-1][1]:.3f}", flush=True
            )
        return curve

    print(f"Warm start: {validate(arena.warm_start):.3f}")
    seconds, goal = follow("Plain", arena.plain_loop(LEARNING_RATE), options.minutes, looks=2)[-1]
    student = StudentReward.of(arena.student, arena.teacher)
    ours = follow("Ours ", arena.our_loop(student, arena.schedule), options.minutes / 10, looks=4)
    if reached := [when for when, value in ours if value >= goal]:
        ratio = seconds / reached[0]
        print(f"Ours is past {goal:.3f} at {reached[0]:.0f} s (target 10x): {ratio:.1f}x")
    else:
        print(f"Ours does not reach {goal:.3f} in a tenth of the time (target 10x).")


if __name__ == "__main__":
    main()
