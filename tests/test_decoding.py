import itertools

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from reword.decoding.beam import beam_search
from reword.decoding.sampler import Guide, sample
from reword.decoding.step import forbid_specials
from reword.models.lstm import Seq2Seq, shift_right
from reword.models.vae import SentenceVae
from reword.text.symbols import EOS, PAD, SOS

WORDS, LENGTH = [4, 5, 6], 4


def toy_model(seed, sources=3):
    """Random logits for every prefix: the state is the prefix, read as a number."""
    table = 2 * torch.randn(997, 7, generator=torch.Generator().manual_seed(seed))

    def step(tokens, state):
        code = (state[0] * 7 + tokens) % 997
        return table[code], (code,)

    return step, (torch.arange(sources),)


def log_probability(step, source, sentence):
    state, total = (torch.tensor([source]),), 0.0
    for position, (previous, word) in enumerate(itertools.pairwise([SOS, *sentence])):
        logits, state = step(torch.tensor([previous]), state)
        total += forbid_specials(logits, position).log_softmax(1)[0, word].item()
    return total


@given(st.integers(0, 20))
def test_a_wide_beam_finds_the_most_probable_sentence(seed):
    step, state = toy_model(seed)
    sentences = [
        [*words, EOS][:LENGTH]
        for length in range(1, LENGTH + 1)
        for words in itertools.product(WORDS, repeat=length)
    ]
    for source, found in enumerate(beam_search(step, state, LENGTH, 128).tolist()):
        best = max(sentences, key=lambda sentence: log_probability(step, source, sentence))
        assert [word for word in found if word != PAD] == best


@given(st.integers(0, 99))
def test_a_beam_of_one_is_greedy(seed):
    step, state = toy_model(seed)
    assert beam_search(step, state, 8, 1).equal(sample(step, state, 8).tokens)


@given(st.integers(0, 99), st.integers(2, 9))
def test_a_source_gets_the_same_sentence_in_any_batch(seed, beam_size):
    step, (sources,) = toy_model(seed, sources=6)
    alone = [beam_search(step, (source[None],), 8, beam_size) for source in sources]
    assert beam_search(step, (sources,), 8, beam_size).equal(torch.cat(alone))


@pytest.mark.parametrize("explore", [0.0, 0.4, 1.0])
def test_tokens_are_sampled_with_chance_explore_and_never_special(explore, device):
    chances = torch.tensor([9, 9, 9, 9, 0.5, 0.3, 0.2], device=device)

    def step(tokens, state):
        return chances.log().repeat(len(tokens), 1), state

    torch.manual_seed(0)
    tokens = sample(step, (torch.zeros(20_000, device=device),), 1, explore).tokens
    shares = (tokens[:, 0].bincount(minlength=7) / len(tokens)).tolist()
    assert shares[:4] == [0, 0, 0, 0]
    assert shares[4:] == pytest.approx([1 - 0.5 * explore, 0.3 * explore, 0.2 * explore], abs=0.015)


def test_a_guide_writes_some_tokens_and_is_only_read_at_others():
    def always_six(tokens, state):
        return torch.arange(7.0).repeat(len(tokens), 1), state

    guide = Guide(
        tokens=torch.tensor([[4, 5, 4, EOS]]),
        written=torch.tensor([[True, False, False, False]]),
        read=torch.tensor([[False, True, False, False]]),
    )
    rollout = sample(always_six, (torch.zeros(1),), 4, guide=guide)
    assert rollout.tokens.tolist() == [[4, 6, 6, 6]]
    assert rollout.inputs.tolist() == [[SOS, 4, 5, 6]]


@pytest.mark.parametrize("build", [lambda: Seq2Seq(9, 8, 2, 0.5), lambda: SentenceVae(9, 8, 2, 4)])
def test_stepping_agrees_with_one_teacher_forced_pass(build, device):
    torch.manual_seed(0)
    model = build().to(device).eval()
    targets = torch.tensor([[4, 5, EOS, PAD], [6, 7, 8, 4]], device=device)
    inputs, state = shift_right(targets), model.start(targets)
    expected = model.decoder.log_likelihood(inputs, targets, state)
    total = 0
    for read, written in zip(inputs.T, targets.T, strict=True):
        logits, state = model.decoder.step(read, state)
        total += logits.log_softmax(1).gather(1, written[:, None])[:, 0] * (written != PAD)
    torch.testing.assert_close(total, expected, atol=1e-3, rtol=1e-3)
