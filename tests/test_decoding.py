import itertools
from unittest import mock

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from reword.decoding.beam import beam_search
from reword.decoding.blocks import draw_words, top_words
from reword.decoding.sampler import Guide, as_sentences, sample, unroll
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
    assert beam_search(step, state, 8, 1).equal(sample(step, state, 8))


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
    tokens = sample(step, (torch.zeros(20_000, device=device),), 1, explore)
    shares = (tokens[:, 0].bincount(minlength=7) / len(tokens)).tolist()
    assert shares[:4] == [0, 0, 0, 0]
    assert shares[4:] == pytest.approx([1 - 0.5 * explore, 0.3 * explore, 0.2 * explore], abs=0.015)


def test_a_guide_writes_some_tokens_and_is_only_read_at_others():
    read = []

    def always_six(tokens, state):
        read.append(int(tokens))
        return torch.arange(7.0).repeat(len(tokens), 1), state

    guide = Guide(
        tokens=torch.tensor([[4, 5, 4, EOS]]),
        written=torch.tensor([[True, False, False, False]]),
        read=torch.tensor([[False, True, False, False]]),
    )
    moves = unroll(always_six, (torch.zeros(1),), 4, 0.0, guide)
    assert [int(move.words) for move in moves] == [4, 6, 6, 6]
    assert read == [SOS, 4, 5, 6]


@given(st.integers(0, 99), st.integers(1, 5))
def test_sharing_prefixes_and_dropping_finished_rows_change_no_sentence(seed, samples):
    def write():
        torch.manual_seed(seed)
        moves = list(unroll(*toy_model(seed), 8, 0.5, samples=samples))
        return as_sentences((move.words for move in moves), 8), sum(len(m.logits) for m in moves)

    shared, few_rows = write()
    with mock.patch("reword.decoding.sampler._can_look", return_value=False):
        separate, all_rows = write()
    assert shared.equal(separate)
    assert few_rows <= all_rows


def test_samples_of_a_certain_model_cost_one_row():
    step, state = toy_model(0, sources=1)
    assert {len(move.logits) for move in unroll(step, state, 8, 0.0, samples=5)} == {1}


def test_off_the_cpu_no_token_is_read_back():
    # A meta tensor has no values, so reading one raises an error.
    policy, sources = Seq2Seq(99, 8, 2, 0.5).to("meta"), torch.ones(3, 6, dtype=int, device="meta")
    guide = Guide(*(sources.repeat(2, 1).to(kind) for kind in (int, bool, bool)))
    moves = unroll(policy.decoder.step, policy.start(sources), 6, 0.5, guide, samples=2)
    assert as_sentences((move.words for move in moves), 6).shape == (6, 6)


@given(st.integers(1, 300), st.integers(1, 9))
def test_top_words_equal_topk(width, count):
    scores = torch.randperm(5 * width, generator=torch.Generator().manual_seed(0)).view(5, -1) * 1.0
    torch.testing.assert_close(top_words(scores, count), tuple(scores.topk(min(count, width))))


@pytest.mark.parametrize("width", [64, 65, 200])
def test_draws_follow_their_rows_distribution_across_blocks(width, device):
    probabilities = torch.zeros(2, width, device=device)
    probabilities[0, [0, 40, -1]] = torch.tensor([0.2, 0.3, 0.5], device=device)
    probabilities[1] = 1 / width
    torch.manual_seed(0)
    drawn = draw_words(probabilities, torch.arange(40_000, device=device) % 2).view(-1, 2).T
    shares = torch.stack([words.bincount(minlength=width) / len(words) for words in drawn])
    torch.testing.assert_close(shares, probabilities, atol=0.012, rtol=0)
    assert not shares[probabilities == 0].any()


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
