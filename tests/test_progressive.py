import pytest
import torch

from reword.decoding.sampler import sample
from reword.device import mixed_precision
from reword.models.lstm import Seq2Seq
from reword.text.symbols import EOS, PAD, SOS
from reword.training.progressive import Episodes, hand_over, imitation_loss, reinforce_loss

EXPERT = torch.tensor([[4, 5, 6, 7, EOS, PAD], [7, 6, EOS, PAD, PAD, PAD]])


@pytest.fixture
def policy():
    torch.manual_seed(0)
    return Seq2Seq(9, 8, 2, dropout=0.0)


def gradients(policy, loss):
    return torch.autograd.grad(loss, list(policy.parameters()))


def algorithm_1(policy, inputs, actions, weights):
    """Lines 12 and 13, one sentence and one token at a time."""
    loss = 0
    for source, reads, writes, weight in zip(EXPERT, inputs, actions, weights, strict=True):
        state = policy.start(source[None])
        for read, action in zip(reads, writes[writes != PAD], strict=False):
            logits, state = policy.decoder.step(read[None], state)
            loss -= weight * logits.log_softmax(1)[0, action]
    return loss / len(EXPERT)


@pytest.mark.parametrize(("omega", "written"), [(0, [5, 3]), (1, [4, 2]), (3, [2, 0]), (9, [0, 0])])
def test_the_expert_writes_the_first_m_minus_omega_tokens(omega, written):
    expected = [[i < count for i in range(6)] for count in written]
    assert hand_over(EXPERT, omega, slow_down=8).written.tolist() == expected


def test_the_expert_is_read_with_chance_delta():
    torch.manual_seed(0)
    shares = hand_over(EXPERT[:1].expand(20_000, -1), omega=16, slow_down=8).read.float().mean(0)
    # m = 5 and omega / l = 2; token i - 1 is read at step i.
    expected = torch.sigmoid(torch.tensor([5.0 - i - 2 for i in (2, 3, 4, 5)])).tolist()
    assert shares.tolist() == pytest.approx([*expected, 0, 0], abs=0.015)


def test_pretraining_weights_the_experts_tokens_by_their_reward(policy):
    rewards = torch.tensor([0.2, 0.9])
    inputs = torch.cat([torch.full((2, 1), SOS), EXPERT], dim=1)
    loss, _ = imitation_loss(policy, Episodes(EXPERT, EXPERT, rewards))
    expected = algorithm_1(policy, inputs, EXPERT, rewards)
    torch.testing.assert_close(gradients(policy, loss), gradients(policy, expected))


@pytest.mark.parametrize("baseline", [False, True])
@pytest.mark.parametrize("guided", [False, True])
def test_the_batched_update_has_algorithm_1s_gradient(policy, baseline, guided):
    episodes = Episodes(EXPERT, EXPERT, torch.tensor([0.2, 0.9]))
    rewards = torch.tensor([0.6, 0.5])
    guide = hand_over(EXPERT, 2, 8) if guided else None
    torch.manual_seed(1)
    loss, _ = reinforce_loss(policy, episodes, lambda tokens: rewards, 0.7, guide, baseline)
    torch.manual_seed(1)
    rollout = sample(policy.decoder.step, policy.start(EXPERT), 6, 0.7, guide)
    expected = algorithm_1(policy, *rollout, rewards - baseline * episodes.expert_rewards)
    torch.testing.assert_close(loss, expected)
    torch.testing.assert_close(gradients(policy, loss), gradients(policy, expected))


def test_every_weight_gets_a_gradient_in_mixed_precision(policy, device):
    # Some torch releases reuse the casts made while sampling, which carry no gradient.
    episodes = Episodes(*(part.to(device) for part in (EXPERT, EXPERT, torch.zeros(2))))
    with mixed_precision(device):
        loss, _ = reinforce_loss(
            policy.to(device), episodes, lambda t: t[:, 0] / 9, 1.0, None, True
        )
    assert all(gradient.any() for gradient in gradients(policy, loss))
