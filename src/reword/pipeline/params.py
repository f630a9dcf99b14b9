"""The whole of params.yaml as one typed record, with the rules that span its sections."""

from pathlib import Path
from typing import Annotated, Literal

from dvc.utils.serialize import load_yaml

from reword.corpora.datasets import DatasetSettings
from reword.pipeline.stages.preprocess import PreprocessSettings
from reword.pipeline.validation import parse
from reword.reward.paraphrase import RewardSettings
from reword.reward.similarity import EncoderSettings
from reword.settings import Limits, Name, PositiveInt, Seed, Settings
from reword.systems.distillation import StudentSettings
from reword.systems.pup import ExplorationSettings, PolicySettings
from reword.systems.registry import DecodeSettings
from reword.systems.vae import VaeSettings
from reword.training.fluency import FluencySettings
from reword.training.loop import Schedule
from reword.training.progressive import ReinforceSettings, TransitionSettings


class Ablation(Settings):
    datasets: list[Name]


class Resources(Settings):
    threads: PositiveInt


class Params(Settings):
    scale: Literal["demo", "laptop", "paper"]
    code: str
    data: str
    seed: Seed
    datasets: Annotated[dict[Name, DatasetSettings], Limits(min_length=1)]
    systems: list[Literal["vae", "pup"]]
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
    decode: DecodeSettings
    resources: Resources

    def __post_init__(self) -> None:
        if unknown := sorted(set(self.ablation.datasets) - set(self.datasets)):
            raise ValueError(f"ablation.datasets: {', '.join(unknown)} is not under `datasets`")
        needed = self.preprocess.max_length * max(1.0, self.transition.slow_down)
        if self.transition.epochs < needed:
            raise ValueError(
                f"transition.epochs: the hand-over takes {needed:g} epochs (preprocess.max_length "
                f"times transition.slow_down), but it is {self.transition.epochs}"
            )


def load_params(path: Path) -> Params:
    return parse(Params, load_yaml(path))
