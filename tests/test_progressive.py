import pytest
import torch
from plain_pup import plain_loss

from reword.device import mixed_precision
from reword.models.lstm import Seq2Seq
from reword.text.symbols import EOS, PAD, SOS
from reword.training.actor import Actor
from reword.training.episodes import Episodes
from reword.training.progressive import hand_over, imitation_loss, reinforce_loss

EXPERT = torch.tensor([[4, 5, 6, 7, EOS, PAD], [7, 6, EOS, PAD, PAD, PAD]])


@pytest.fixture
def policy():
    torch.manual_seed(0)
    return Seq2Seq(9, 8, 2, dropout=0.0)


def gradients(policy, loss):
    return torch.autograd.grad(loss, list(policy.parameters()))


def one_token_at_a_time(policy, inputs, actions, weights):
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
    expected = one_token_at_a_time(policy, inputs, EXPERT, rewards)
    torch.testing.assert_close(gradients(policy, loss), gradients(policy, expected))


@pytest.mark.parametrize("samples", [1, 5])
@pytest.mark.parametrize("guided", [False, True])
def test_the_fast_path_has_the_plain_loops_loss_and_gradients(policy, device, guided, samples):
    policy, sources, actions = policy.to(device), EXPERT.to(device), []
    each = sources.repeat_interleave(samples, dim=0)
    rewards, baselines = torch.rand(2, len(each), device=device)
    guide = hand_over(each, 2, 8) if guided else None

    def reward(tokens):
        actions.append(tokens)
        return rewards

    loss, _ = reinforce_loss(Actor(policy, samples), sources, reward, 0.7, baselines, guide)
    expected = plain_loss(policy, each, reward, 0.7, baselines, guide, actions[0])
    assert actions[0].equal(actions[1])
    # cuDNN multiplies in TF32.
    tolerance = {"atol": 1e-3, "rtol": 1e-2} if device.type == "cuda" else {}
    torch.testing.assert_close(loss, expected, **tolerance)
    torch.testing.assert_close(gradients(policy, loss), gradients(policy, expected), **tolerance)


def test_against_its_sources_mean_a_low_reward_is_no_reason_to_move(policy, device):
    policy, sources = policy.to(device), EXPERT.to(device)
    rewards = torch.rand(len(sources), 4, device=device)

    def gradient(rewards):
        torch.manual_seed(0)
        loss, _ = reinforce_loss(Actor(policy, 4), sources, lambda _: rewards.flatten(), 0.7, None)
        return gradients(policy, loss)

    lowered = rewards - torch.arange(1, len(sources) + 1, device=device)[:, None]
    torch.testing.assert_close(gradient(lowered), gradient(rewards), atol=1e-4, rtol=1e-3)
    with pytest.raises(AssertionError):
        torch.testing.assert_close(gradient(rewards), gradient(rewards * 0), atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_an_actor_follows_new_weights_inputs_and_seeds(policy, device, dtype, monkeypatch):
    """A CUDA graph would freeze whatever it failed to take as an input."""
    monkeypatch.setattr("reword.device.compute_dtype", lambda _: dtype)
    actor, sources = Actor(policy.to(device), samples=20), EXPERT.to(device)

    def act(actor, sources, epsilon, seed=0):
        torch.manual_seed(seed)
        with mixed_precision(device), torch.backends.mkldnn.flags(enabled=False, allow_tf32=None):
            return [part.detach().clone() for part in actor(sources, epsilon, None)]

    act(actor, sources, 1.0)
    with torch.no_grad():
        for weight in policy.parameters():
            weight.add_(torch.randn_like(weight))
    for others in (sources.flip(0), sources[:1]):
        torch.testing.assert_close(act(actor, others, 0.0), act(Actor(policy, 20), others, 0.0))
    first, again, other = (act(actor, sources, 1.0, seed)[0] for seed in (1, 1, 2))
    assert first.equal(again)
    assert not first.equal(other)


def test_bf16_gives_nearly_the_gradient_of_fp32(policy, device, monkeypatch):
    policy, sources = policy.to(device), EXPERT.to(device)
    # The guide fixes every action, so both precisions write the same sentences.
    guide = hand_over(sources, 0, 8)

    def gradient(dtype):
        monkeypatch.setattr("reword.device.compute_dtype", lambda _: dtype)
        with mixed_precision(device), torch.backends.mkldnn.flags(enabled=False, allow_tf32=None):
            loss, _ = reinforce_loss(
                Actor(policy), sources, lambda t: t[:, 0] / 9, 1.0, torch.zeros(()), guide
            )
        return gradients(policy, loss)

    torch.testing.assert_close(
        gradient(torch.bfloat16), gradient(torch.float32), atol=0.02, rtol=0.1
    )


def test_weights_that_are_not_finite_give_a_loss_that_is_not(policy, device):
    policy = policy.to(device)
    torch.nn.init.constant_(policy.decoder.bias, torch.nan)
    sources, baseline = EXPERT.to(device), torch.zeros(())
    loss, _ = reinforce_loss(Actor(policy), sources, lambda t: t[:, 0] + 1.0, 0.5, baseline)
    assert not loss.isfinite()
