"""The `supervised` section of params.yaml: the corpora and rows of the RIPER tables."""

from collections.abc import Iterable

from reword.corpora.pair_datasets import PairDatasetSettings
from reword.settings import Name, Settings
from reword.systems.registry import DecodeSettings
from reword.systems.supervised_settings import SupervisedSettings


class Runs(Settings):
    """Each of these systems runs on each of these corpora."""

    datasets: list[Name]
    systems: list[Name]


class RunGroups(Settings):
    shared: Runs
    extra: Runs
    clusters: Runs


class Supervised(Settings):
    datasets: dict[Name, PairDatasetSettings]
    runs: RunGroups
    systems: dict[Name, SupervisedSettings]
    decode: dict[Name, DecodeSettings]

    def __post_init__(self) -> None:
        for runs in vars(self.runs).values():
            _require(runs.datasets, "datasets", self.datasets)
            _require(runs.systems, "systems", self.systems)
        _require((system.network for system in self.systems.values()), "decode", self.decode)


def _require(names: Iterable[str], key: str, known: Iterable[str]) -> None:
    if unknown := sorted(set(names) - set(known)):
        raise ValueError(f"{', '.join(unknown)} is not under `supervised.{key}`")
