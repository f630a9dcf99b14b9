import pytest
import torch

from reword.models.student import FLUENCY_LEVELS, Guess, Student
from reword.reward.paraphrase import RewardSettings
from reword.reward.student import StudentReward
from reword.text.symbols import EOS, PAD

PAPER = RewardSettings(alpha=0.4, beta=0.3, gamma=0.3, tau_min=0.3, tau_max=0.98, lambda_min=0.3)
SOURCES = torch.tensor([[4, 5, EOS, PAD], [6, 7, 8, EOS]])


@pytest.mark.parametrize(
    ("similarity", "spread", "fluencies", "expected"),
    [
        (0.8, 0.0, [0.9], 0.4 * 0.8 + 0.3 * 0.9 + 0.3),
        # Half of the time it is not fluent, and loses its diversity too.
        (0.8, 0.0, [0.1, 0.9], 0.4 * 0.8 + (0.3 * 0.9 + 0.3) / 2),
        # Half of the time it is not related.
        (0.3, 1e-4, [0.9], 0.3 * 0.9 + (0.4 * 0.3 + 0.3) / 2),
    ],
)
def test_the_reward_is_averaged_over_the_students_doubt(similarity, spread, fluencies, expected):
    logits = torch.full((1, FLUENCY_LEVELS), -torch.inf)
    logits[0, [round(fluency * (FLUENCY_LEVELS - 1)) for fluency in fluencies]] = 0
    guess = Guess(None, torch.tensor([similarity]), torch.tensor([spread]), logits)
    reward = StudentReward(PAPER, lambda *_: guess, SOURCES, torch.zeros(2, 3))
    all_new_words = torch.tensor([[7, 8, EOS]])
    assert reward(torch.tensor([0]), all_new_words).item() == pytest.approx(expected, abs=1e-4)


def test_repeats_keep_their_places_and_a_copy_is_known_for_one(device):
    torch.manual_seed(0)
    vectors = torch.eye(2, 3, device=device)
    reward = StudentReward(
        PAPER, Student(9, 4, 1, 3).to(device).eval(), SOURCES.to(device), vectors
    )
    sources = torch.tensor([1, 0, 1, 1], device=device)
    tokens = SOURCES[[0, 0, 1, 0]].to(device)
    alone = torch.cat([reward(sources[[i]], tokens[[i]]) for i in range(4)])
    torch.testing.assert_close(reward(sources, tokens), alone, atol=1e-3, rtol=0)
    assert (reward.guess(sources, tokens)[0].similarity == 1).tolist() == [False, True, True, False]
