"""RIPER's network, its loss and its rewards."""

from functools import cache

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Indel
from torch.nn import functional as F

from reword.errors import RewordError
from reword.models.convolutional import Conv2Seq
from reword.models.lstm import shift_right
from reword.text.seqratio import seqratio
from reword.text.subwords import Subwords
from reword.text.symbols import PAD, SPECIALS
from reword.text.vocabulary import Vocabulary
from reword.training import mixed
from reword.training.loop import Batch
from reword.training.supervised import Pairs

VOCABULARY = Vocabulary([*SPECIALS, *"abcdef"], 7)
SOURCES = VOCABULARY.encode(["abcde", "f", "cab"])
TARGETS = VOCABULARY.encode(["ba", "fedcba", "abc"])


def network(device="cpu"):
    torch.manual_seed(0)
    return Conv2Seq(len(VOCABULARY), 7, 16, 4, 3, dropout=0.2).to(device).eval()


def test_incremental_and_full_decoding_agree(device):
    model, sources, targets = network(device), SOURCES.to(device), TARGETS.to(device)
    state, steps = model.start(sources), []
    for tokens in shift_right(targets).T:
        logits, state = model.step(tokens, state)
        steps.append(logits)
    torch.testing.assert_close(torch.stack(steps, 1)[targets != PAD], model(sources, targets))


@pytest.mark.parametrize("position", range(6))
def test_no_position_sees_the_future(position):
    model, changed = network(), TARGETS[1:2].clone()
    changed[0, position:] = VOCABULARY.ids["a" if position < 5 else "b"]
    before, after = model(SOURCES[:1], TARGETS[1:2]), model(SOURCES[:1], changed)
    assert torch.equal(before[: position + 1], after[: position + 1])
    assert not torch.allclose(before[position + 1], after[position + 1])


def test_a_pair_scores_alike_whatever_shares_its_batch():
    model, pairs = network(), Pairs(SOURCES, TARGETS)
    alone = [model.log_likelihood(*pairs.take(torch.tensor([row]))) for row in range(3)]
    torch.testing.assert_close(torch.cat(alone), model.log_likelihood(*pairs))


def test_the_packed_encoder_is_a_convolution_whose_gradient_is_cut_to_a_sixth():
    model, source = network(), SOURCES[:1, :6]
    stack = model.encoder
    states = stack.first(stack.words(source[0]) + stack.positions.weight[:6])
    for layer in stack.convolutions:
        kernel = layer.weight.view(32, 3, 16).mT
        gated = F.glu(F.conv1d(states.T, kernel, layer.bias, padding=1).T)
        states = (gated + states) * 0.5**0.5
    plain, packed = stack.last(states), model.start(source)[0][0]
    torch.testing.assert_close(packed, plain)
    whole, cut = (torch.autograd.grad(keys.sum(), stack.last.bias)[0] for keys in (plain, packed))
    torch.testing.assert_close(cut, whole / 6)


@pytest.mark.parametrize(("step", "rewards"), [(0, [0.1**0.5 * 0.5**0.5, 1]), (1, [0.5, 1])])
def test_the_loss_is_the_papers_and_its_reward_alternates(monkeypatch, step, rewards):
    model, targets = network(), VOCABULARY.encode(["ab", "cd"])[:, :3]
    drawn = VOCABULARY.encode(["af", "cd"])[:, :3]
    monkeypatch.setattr(mixed, "draw_words", lambda *_: drawn.flatten())
    objective = mixed.mixed(model, Pairs(SOURCES[:2], targets), VOCABULARY)
    loss, _ = objective(Batch(torch.arange(2), 1, 0.0, step))

    logits = model(SOURCES[:2], targets)
    own = F.cross_entropy(logits, drawn.flatten(), reduction="none").view(2, 3)
    expected = F.cross_entropy(logits, targets.flatten()) + (torch.tensor(rewards) * own.T).mean()
    torch.testing.assert_close(loss, expected)
    found, wanted = (torch.autograd.grad(each, model.parameters()) for each in (loss, expected))
    torch.testing.assert_close(found, wanted)


def test_seqratio_gives_the_values_of_python_levenshtein_0_12():
    cases = [
        ("how do i learn python", "how can i learn python", 0.8),
        ("what is the best laptop", "which laptop is best", 0.543210),
        ("cat", "cats", 0.857143),
        ("", "a b", 0),
        ("", "", 1),
        ("how to learn python", "how do i learn python", 0.777778),
        ("▁how ▁to ▁learn ing", "▁how ▁do ▁i ▁learn", 0.666667),
    ]
    firsts, seconds, values = zip(*cases, strict=True)
    found = seqratio(list(map(str.split, firsts)), list(map(str.split, seconds)))
    assert found == pytest.approx(values, abs=1e-6)


TOKENS = st.lists(st.text("abé", min_size=1, max_size=3), max_size=5).map(tuple)


@given(st.lists(st.tuples(TOKENS, TOKENS), min_size=1, max_size=4))
def test_seqratio_finds_the_cheapest_edits(pairs):
    @cache
    def cost(a, b):
        if not a or not b:
            return len(a) + len(b)
        replacing = 2 * Indel.normalized_distance(a[0], b[0]) + cost(a[1:], b[1:])
        return min(replacing, 1 + cost(a[1:], b), 1 + cost(a, b[1:]))

    expected = [1 - cost(a, b) / max(1, len(a + b)) for a, b in pairs]
    assert seqratio(*zip(*pairs, strict=True)) == pytest.approx(expected, abs=1e-6)


SENTENCES = [f"{a}ing the {b}s , isn 't it ?".split() for a in ("cook", "paint") for b in "xyé"]


def test_subwords_join_back_into_their_words():
    subwords = Subwords.learn(SENTENCES, 26)
    assert len(subwords.pieces) == 26
    assert list(map(subwords.join, subwords.split(SENTENCES))) == SENTENCES


@pytest.mark.parametrize(("size", "message"), [(8000, "largest that it can is"), (9, "need")])
def test_a_size_that_the_corpus_cannot_give_names_one_that_it_can(size, message):
    with pytest.raises(RewordError, match=f"cannot give {size} subwords.*{message}") as refusal:
        Subwords.learn(SENTENCES, size)
    named = int(str(refusal.value).split()[-1].rstrip("."))
    assert len(Subwords.learn(SENTENCES, named).pieces) == named
