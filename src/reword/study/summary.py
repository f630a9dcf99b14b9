"""From responses to the figures of Table 4, under the paper's rule for discarding them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from reword.evaluation.bootstrap import interval, resampled_means
from reword.records import StoredRecord
from reword.settings import Limits, Settings
from reword.study.key import CHECKS, CRITERIA, EXPORT_NAME, Key
from reword.study.sheets import Response

_HIGHEST_FOR_A_CHECK = 2


class RatingsSettings(Settings):
    # An earlier export whose sheets to tabulate, in place of the current one's.
    export: Annotated[str, Limits(pattern=f"^{EXPORT_NAME}$")] | None


class Mean(BaseModel):
    value: float
    interval: tuple[float, float]


class Summary(StoredRecord, title="summary of ratings"):
    """It holds no sentence and no rater's name, so it may be published."""

    format_version: Literal[1] = 1
    export: str
    is_current: bool  # whether the rated outputs are those of the workspace's present models
    corpus: str
    asked: int
    returned: int
    discarded: int
    sources: int
    raters: int
    means: dict[str, dict[str, Mean]]  # by system, then criterion
    agreement: dict[str, float | None]

    def save(self, folder: Path) -> None:
        self.write(folder / "ratings.json")

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        path = folder / "ratings.json"
        return cls.load(path) if path.exists() else None


def summarize(responses: Sequence[Response], key: Key, *, is_current: bool) -> Summary:
    # By task, each attentive rater's ratings as [system, criterion].
    kept: dict[str, list[list[NDArray[np.int_]]]] = defaultdict(list)
    raters = set()
    for response in sorted(responses):
        by_place = np.reshape(response.ratings, (-1, len(CRITERIA)))
        rated = dict(zip(key.tasks[response.task].candidates, by_place, strict=True))
        (check,) = rated.keys() & CHECKS
        if rated[check][CRITERIA.index(CHECKS[check])] <= _HIGHEST_FOR_A_CHECK:
            kept[response.task].append([rated[system] for system in key.systems])
            raters.add(response.rater)
    tasks = [np.array(ratings) for ratings in kept.values()]
    return Summary(
        export=key.export,
        is_current=is_current,
        corpus=key.corpus,
        asked=len(key.tasks) * key.raters,
        returned=len(responses),
        discarded=len(responses) - sum(map(len, tasks)),
        sources=len(tasks),
        raters=len(raters),
        means={
            system: {
                criterion: _mean([task[:, s, c].mean() for task in tasks])
                for c, criterion in enumerate(CRITERIA)
            }
            for s, system in enumerate(key.systems)
            if tasks
        },
        agreement={
            criterion: krippendorff_alpha(unit for task in tasks for unit in task[:, :, c].T)
            for c, criterion in enumerate(CRITERIA)
        },
    )


def krippendorff_alpha(units: Iterable[Sequence[float]]) -> float | None:
    """For interval data. A unit is one sentence's ratings; None if there is nothing to compare."""
    paired = [np.array(unit, dtype=float) for unit in units if len(unit) > 1]
    if not paired or not (spread := np.concatenate(paired).var(ddof=1)):
        return None
    within = np.average([unit.var(ddof=1) for unit in paired], weights=list(map(len, paired)))
    return float(1 - within / spread)


def _mean(by_source: list[float]) -> Mean:
    # Sources are resampled, not ratings: three ratings of one sentence are not independent.
    resampled = resampled_means({"": by_source})[""]
    return Mean(value=float(np.mean(by_source)), interval=interval(resampled))
