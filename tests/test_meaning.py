import pytest
import torch

from reword.evaluation.meaning import MeaningScorer
from reword.reward.paraphrase import Reward, RewardSettings

PAPER = RewardSettings(alpha=0.4, beta=0.3, gamma=0.3, tau_min=0.3, tau_max=0.98, lambda_min=0.3)


def test_meaning_scores_stay_beside_their_sentences():
    def encode(sentences):
        return torch.tensor([[1.0, 0.0] if "cat" in s else [0.6, 0.8] for s in sentences])

    reward = Reward(PAPER, encode, lambda sentences: torch.ones(len(sentences)))
    sources = ["the old cat", "a dog", "my cat"]
    scorer = MeaningScorer(sources, reward, encode)
    assert scorer(scorer.embed_sources(), sources)["judge_similarity"] == pytest.approx([1, 1, 1])
    scores = scorer(scorer.embed_sources(), ["x", "y", "cat"])
    assert scores["judge_similarity"] == pytest.approx([0.6, 1, 1])
    assert scores["reward_similarity"] == pytest.approx([0.6, 0, 0])

    judge_alone = MeaningScorer(sources, None, encode)
    judged = judge_alone(judge_alone.embed_sources(), ["x", "y", "cat"])
    assert judged == {"judge_similarity": pytest.approx([0.6, 1, 1])}
