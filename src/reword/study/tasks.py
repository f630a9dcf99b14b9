"""Drawing the tasks of a study: blinded, shuffled, and each with an attention check."""

import hashlib
import json
import random
from collections.abc import Mapping, Sequence

from reword.errors import RewordError
from reword.settings import Name, PositiveInt, Settings
from reword.study.key import CHECKS, Key, Task
from reword.text.normalize import plain

_STRAYS = ("of", "the", "an", "than", "whose")


class StudySettings(Settings):
    dataset: Name
    systems: list[Name]
    sources: PositiveInt
    raters: PositiveInt


def draw_tasks(
    outputs: Mapping[str, Mapping[str, str]], corpus: str, settings: StudySettings, seed: int
) -> Key:
    """`outputs` has each system's output by source. Only sources that all have are drawn."""
    rng = random.Random(seed)
    shared = sorted(set.intersection(*map(set, outputs.values())))
    shown = {plain(source): source for source in shared}
    if len(shown) < 2:
        raise RewordError("A study needs at least two sources that every system has paraphrased.")
    sources = rng.sample(list(shown), min(settings.sources, len(shown)))
    checks = [list(CHECKS)[number % len(CHECKS)] for number in range(len(sources))]
    rng.shuffle(checks)
    tasks = []
    for source, check in zip(sources, checks, strict=True):
        # All in one plain form, or case and punctuation would give a system away.
        candidates = [(system, plain(each[shown[source]])) for system, each in outputs.items()]
        candidates.append((check, _check(CHECKS[check], source, sources, rng)))
        rng.shuffle(candidates)
        tasks.append(Task(source=source, candidates=dict(candidates)))
    content = json.dumps([task.model_dump() for task in tasks]).encode()
    # A letter comes first, so that no spreadsheet takes a task's name for a number or a date.
    export = f"x{hashlib.sha256(content).hexdigest()[:8]}"
    return Key(
        export=export,
        corpus=corpus,
        systems=list(outputs),
        raters=settings.raters,
        tasks={f"{export}-{number:03}": task for number, task in enumerate(tasks, 1)},
    )


def _check(criterion: str, source: str, others: Sequence[str], rng: random.Random) -> str:
    """A sentence that plainly fails `criterion`."""
    words = source.split()
    if criterion == "similarity":
        others = rng.sample(others, len(others))
        return min(others, key=lambda other: len(set(words).intersection(other.split())))
    if criterion == "fluency":
        # A shuffle alone can leave a short sentence grammatical.
        middle = rng.sample([*words, *rng.sample(_STRAYS, 2)], len(words) + 2)
        return " ".join([*middle, rng.choice(_STRAYS)])
    return source
