"""The peer: Algorithm 1 of the PUP paper as a careful reader would code it.

It runs in fp32 at batch 32, token by token, and calls each full-size scorer once a batch. It has
every gain that such a reader would find: LSTM cells, an early stop, batches of like length,
torch's fused Adam, and the VAE's paraphrases and their rewards computed beforehand.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reword.decoding.sampler import Guide
from reword.models.lstm import Seq2Seq
from reword.reward.paraphrase import Reading, Reward
from reword.text.symbols import EOS, PAD, SOS, UNK
from reword.text.vocabulary import Vocabulary
from reword.training.episodes import Episodes

BATCH_SIZE, LEARNING_RATE, CLIP_NORM = 32, 1e-4, 2.0


def plain_loss(
    policy: Seq2Seq,
    sources: Tensor,
    reward: Callable[[Tensor], Tensor],
    epsilon: float,
    baselines: Tensor,
    guide: Guide | None = None,
    actions: Tensor | None = None,
) -> Tensor:
    """Lines 1 to 12. `actions` replaces the policy's own choices, for comparing gradients."""
    decoder = policy.decoder
    embedding, scale = decoder.embedding, decoder.embedding.embedding_dim**0.5
    _, (hidden, cell) = policy.encoder(embedding(sources.flip(1)) * scale)
    states = list(zip(hidden, cell, strict=True))
    previous = torch.full_like(sources[:, 0], SOS)
    writing = torch.ones_like(previous, dtype=torch.bool)
    tokens = torch.full_like(sources, PAD)
    log_likelihood = torch.zeros_like(baselines)
    for i in range(sources.shape[1]):
        output = embedding(previous) * scale
        for layer, weights in enumerate(decoder.lstm.all_weights):
            if layer:
                output = F.dropout(output, decoder.lstm.dropout, policy.training)
            states[layer] = torch.lstm_cell(output, states[layer], *weights)
            output = states[layer][0]
        forbidden = torch.zeros_like(decoder.bias)
        forbidden[[UNK, PAD, SOS] + [EOS] * (i == 0)] = -1e9
        log_probs = F.linear(output, embedding.weight, decoder.bias + forbidden).log_softmax(1)
        action = _act(log_probs.detach(), epsilon) if actions is None else actions[:, i]
        previous = action
        if guide is not None:
            action = guide.tokens[:, i].where(guide.written[:, i], action)
            previous = guide.tokens[:, i].where(guide.read[:, i], action)
        log_likelihood = log_likelihood + log_probs.gather(1, action[:, None])[:, 0] * writing
        tokens[:, i] = action.where(writing, PAD)
        writing = writing & (action != EOS)
        if not writing.any():
            break
    return -((reward(tokens) - baselines) * log_likelihood).mean()


def _act(log_probs: Tensor, epsilon: float) -> Tensor:
    action = log_probs.argmax(1)
    explores = torch.rand(len(action), device=action.device) < epsilon
    action[explores] = torch.multinomial(log_probs[explores].exp(), 1)[:, 0]
    return action


def plain_trainer(
    policy: Seq2Seq,
    texts: list[str],
    vocabulary: Vocabulary,
    episodes: Episodes,
    reward: Reward,
    epsilon: float,
    learning_rate: float,
) -> Callable[[Tensor], None]:
    """A function that makes one update of the DRL phase on the numbered sentences."""
    optimizer = torch.optim.Adam(policy.parameters(), learning_rate, fused=True)

    def step(indices: Tensor) -> None:
        def score(tokens: Tensor) -> Tensor:
            sources, outputs = [texts[i] for i in indices.tolist()], vocabulary.decode(tokens)
            of_sources, of_outputs = reward.encode(sources + outputs).chunk(2)
            reading = Reading(of_outputs, reward.fluency(outputs))
            return reward(sources, of_sources, outputs, reading).reward.to(tokens.device)

        baselines = episodes.expert_rewards[indices]
        loss = plain_loss(policy, episodes.sources[indices], score, epsilon, baselines)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(policy.parameters(), CLIP_NORM)
        optimizer.step()

    return step
