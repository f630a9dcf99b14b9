"""The whole of params.yaml as one typed record, with the rules that span its sections."""

from pathlib import Path
from typing import Annotated, Literal

from dvc.utils.serialize import load_yaml

from reword.corpora.datasets import DatasetSettings
from reword.pipeline.stages.preprocess import PreprocessSettings
from reword.pipeline.stages.transfer import TransferSettings
from reword.pipeline.supervised_params import Supervised
from reword.pipeline.validation import parse
from reword.reward.paraphrase import RewardSettings
from reword.reward.similarity import EncoderSettings
from reword.settings import Limits, Name, PositiveInt, Seed, Settings
from reword.study.summary import RatingsSettings
from reword.study.tasks import StudySettings
from reword.systems.adapted import FusionSettings
from reword.systems.adapted_settings import NetworkSettings
from reword.systems.distillation import StudentSettings
from reword.systems.editing import EditSettings
from reword.systems.language import LanguageSettings
from reword.systems.pup import ExplorationSettings, PolicySettings
from reword.systems.registry import DecodeSettings
from reword.systems.vae import VaeSettings
from reword.training.fluency import FluencySettings
from reword.training.loop import Schedule
from reword.training.progressive import ReinforceSettings, TransitionSettings

_RESERVED = {"copy", "given", "sample", "upsa_published", "vae", "pup"}


class Ablation(Settings):
    datasets: list[Name]


class Search(Settings):
    sample_size: PositiveInt | None
    systems: dict[Name, EditSettings]


class Adaptation(Settings):
    pairs_from: dict[Name, Name]
    data: TransferSettings
    schedule: Schedule
    systems: dict[Name, NetworkSettings]


class Resources(Settings):
    threads: PositiveInt


class Params(Settings):
    scale: Literal["demo", "laptop", "paper"]
    code: str
    data: str
    seed: Seed
    datasets: Annotated[dict[Name, DatasetSettings], Limits(min_length=1)]
    systems: Annotated[list[Literal["vae", "pup"]], Limits(min_length=1)]
    ablation: Ablation
    preprocess: PreprocessSettings
    similarity: EncoderSettings
    judge: EncoderSettings
    fluency_data: Literal["cola", "corrupted"]
    fluency: FluencySettings
    reward: RewardSettings
    vae: VaeSettings
    policy: PolicySettings
    pretrain: Schedule
    student: StudentSettings
    transition: TransitionSettings
    drl: ReinforceSettings
    exploration: ExplorationSettings
    language: LanguageSettings
    search: Search
    adaptation: Adaptation
    fusion: dict[Name, FusionSettings]
    decode: DecodeSettings
    supervised: Supervised
    study: StudySettings
    ratings: RatingsSettings
    resources: Resources

    def __post_init__(self) -> None:
        self._check_corpora()
        self._check_systems()
        needed = self.preprocess.max_length * max(1.0, self.transition.slow_down)
        if self.transition.epochs < needed:
            raise ValueError(
                f"transition.epochs: the hand-over takes {needed:g} epochs (preprocess.max_length "
                f"times transition.slow_down), but it is {self.transition.epochs}"
            )

    def _check_corpora(self) -> None:
        pairs_from = self.adaptation.pairs_from
        for key, names in {
            "ablation.datasets": self.ablation.datasets,
            "adaptation.pairs_from": [*pairs_from, *pairs_from.values()],
            "study.dataset": [self.study.dataset],
        }.items():
            if unknown := sorted(set(names) - set(self.datasets)):
                raise ValueError(f"{key}: {', '.join(unknown)} is not under `datasets`")
        for name in self.datasets:
            if {name, f"{name}_sample"} & self.supervised.datasets.keys():
                raise ValueError(f"supervised.datasets: {name} is a name under `datasets` too")
            if pairs_from.get(name) == name:
                raise ValueError(f"adaptation.pairs_from: {name} cannot be adapted to itself")
            if f"{name}_sample" in self.datasets:
                raise ValueError(f"datasets: {name}_sample is the name of {name}'s sample")

    def _check_systems(self) -> None:
        unsupervised = [*self.systems, *self.search.systems]
        adapted = [*self.adaptation.systems, *self.fusion]
        if taken := _RESERVED.intersection(
            [*self.search.systems, *adapted, *self.supervised.systems]
        ):
            raise ValueError(f"{', '.join(sorted(taken))} cannot be the name of another system")
        if self.fusion and "transformer_copy" not in self.adaptation.systems:
            raise ValueError("fusion: it needs `transformer_copy` under `adaptation.systems`")
        run = unsupervised + adapted * (self.study.dataset in self.adaptation.pairs_from)
        if unknown := sorted(set(self.study.systems) - set(run)):
            raise ValueError(
                f"study.systems: {', '.join(unknown)} is not run on {self.study.dataset}"
            )


def load_params(path: Path) -> Params:
    return parse(Params, load_yaml(path))
