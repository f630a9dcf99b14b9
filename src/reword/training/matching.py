"""The objectives of Li et al. (2018): a generator is rewarded by ROUGE or by an evaluator."""

from collections.abc import Callable

import torch
from rapidfuzz.distance import LCSseq, Levenshtein
from torch import Tensor
from torch.nn import functional as F

from reword.decoding.sampler import Guide, sample
from reword.models.copying import CopyingModel
from reword.models.lstm import shift_right, trim
from reword.models.matcher import Matcher
from reword.settings import PositiveFloat, PositiveInt
from reword.text.symbols import EOS, PAD
from reword.training.loop import Batch, Objective, Schedule
from reword.training.record import Measures
from reword.training.supervised import Pairs

# Takes each output's source, its reference, and the output.
PairReward = Callable[[Tensor, Tensor, Tensor], Tensor]


class ShapingSettings(Schedule):
    rollouts: PositiveInt
    sentence_steepness: PositiveFloat  # Li et al.'s delta 1
    token_steepness: PositiveFloat  # delta 2
    truth_reward: PositiveFloat


def shaped_reinforcement(
    generator: CopyingModel,
    pairs: Pairs,
    reward: PairReward,
    settings: ShapingSettings,
    unpaired: Tensor | None = None,
) -> Objective:
    """`unpaired` sources join each batch, so `reward` must then do without a reference."""

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        truth = generator.log_likelihood(*pairs.take(batch.indices)).mean()
        sources, references = (side[batch.indices] for side in pairs)
        if unpaired is not None and len(unpaired):
            extra = unpaired[torch.randint(len(unpaired), (len(sources) // 2,))]
            sources, references = torch.cat([sources, extra]), torch.cat([references, extra])
        state = generator.start(sources := trim(sources))
        outputs = trim(sample(generator.step, state, references.shape[1], explore=1.0))
        values = prefix_values(generator, Pairs(sources, references), outputs, reward, settings)
        real = outputs != PAD
        finals = values.gather(1, real.sum(1, keepdim=True) - 1).T
        weights = by_rank(finals, settings.sentence_steepness).T - 0.5
        weights = weights + by_rank(values, settings.token_steepness, real) - 0.5
        mixture, _ = generator.advance(shift_right(outputs), state)
        own = (weights * generator.log_probs_of(outputs, mixture, sources)).sum(1).mean()
        return -own - settings.truth_reward * truth, {"reward": finals.mean().item()}

    return objective


@torch.no_grad()
def prefix_values(
    generator: CopyingModel,
    pairs: Pairs,
    outputs: Tensor,
    reward: PairReward,
    settings: ShapingSettings,
) -> Tensor:
    """At each position of `outputs`, the mean reward of sampled completions from there."""
    max_length, width = pairs.targets.shape[1], outputs.shape[1]
    each = width * settings.rollouts
    owners = torch.arange(len(outputs), device=outputs.device).repeat_interleave(each)
    places = torch.arange(max_length, device=outputs.device)
    ends = places[:width].repeat_interleave(settings.rollouts).repeat(len(outputs))
    kept = places <= ends[:, None]
    guide = Guide(F.pad(outputs, (0, max_length - width), value=PAD)[owners], kept, kept)
    rollouts = sample(generator.step, generator.start(pairs.sources), max_length, 1.0, guide, each)
    # Past an output's end, every completion is the output itself.
    real = (outputs != PAD).repeat_interleave(settings.rollouts, dim=1).flatten()
    rewards = torch.zeros(len(real), device=real.device)
    sources, references = pairs.take(owners[real])
    rewards[real] = reward(sources, references, trim(rollouts[real]))
    return rewards.view(len(outputs), width, -1).mean(2)


def by_rank(values: Tensor, steepness: float, real: Tensor | None = None) -> Tensor:
    """Within each row, from near 1 for the highest value to near 0. Ties share their rank."""
    real = torch.ones_like(values, dtype=torch.bool) if real is None else real
    above = (values[:, None] - values[..., None]).sign() * real[:, None]
    # This is rank / count less a half, for ranks that are centred as 0.5, 1.5 and so on.
    return torch.sigmoid(-steepness * above.sum(2) / (2 * real.sum(1, keepdim=True)))


def matching_reward(matcher: Matcher) -> PairReward:
    return lambda sources, _, outputs: matcher(sources, outputs).sigmoid()


def classification(matcher: Matcher, pairs: Pairs, rejected: Pairs) -> Objective:
    """RbM-SL's evaluator. If rejected pairs are scarce, mismatched ones make up the number."""
    share = min(1.0, len(rejected.sources) / len(pairs.sources))

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        sources, targets = (side[batch.indices] for side in pairs)
        known = int(share * len(sources))
        rows = torch.randint(max(1, len(rejected.sources)), (known,))
        strangers = torch.randint(len(pairs.targets), (len(sources) - known,))
        firsts = torch.cat([sources, rejected.sources[rows], sources[known:]])
        seconds = torch.cat([targets, rejected.targets[rows], pairs.targets[strangers]])
        logits = matcher(trim(firsts), trim(seconds))
        labels = torch.arange(len(logits), device=logits.device) < len(sources)
        accuracy = ((logits > 0) == labels).float().mean().item()
        return F.binary_cross_entropy_with_logits(logits, labels.float()), {"accuracy": accuracy}

    return objective


def max_margin(
    matcher: Matcher, generator: CopyingModel, pairs: Pairs, steepness: float
) -> Objective:
    """RbM-IRL's evaluator. The steeper its curriculum, the more it keeps to pairs of few edits."""

    def objective(batch: Batch) -> tuple[Tensor, Measures]:
        sources, references = pairs.take(batch.indices)
        with torch.no_grad():
            state = generator.start(sources)
        outputs = trim(sample(generator.step, state, pairs.targets.shape[1], explore=1.0))
        edits = _compare(Levenshtein.distance, sources, references)
        kept = by_rank(-edits[None], steepness)[0].bernoulli()
        slack = _compare(_rouge_l, outputs, references)
        gap = matcher(sources, references).sigmoid() - matcher(sources, outputs).sigmoid()
        loss = (kept * (1 - slack - gap).relu()).sum() / kept.sum().clamp_min(1)
        return loss, {"gap": gap.mean().item()}

    return objective


def _compare(
    measure: Callable[[list[int], list[int]], float], firsts: Tensor, seconds: Tensor
) -> Tensor:
    sides = (
        [[token for token in row if token not in (EOS, PAD)] for row in side.tolist()]
        for side in (firsts, seconds)
    )
    return firsts.new_tensor(list(map(measure, *sides)), dtype=torch.float32)


def _rouge_l(output: list[int], reference: list[int]) -> float:
    return 2 * LCSseq.similarity(output, reference) / max(1, len(output) + len(reference))
