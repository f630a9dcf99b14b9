"""UPSA and CGMH, on random language models over a handful of words."""

import itertools
from collections import Counter
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pytest
import torch
from plain_search import Forgetful, fill_one, one_at_a_time

from reword.device import fastest_dtype
from reword.editing.cgmh import CgmhSettings
from reword.editing.endings import EndingReader
from reword.editing.keywords import keyword_match, keyword_positions
from reword.editing.slots import Fillings, Request, Slot, fill
from reword.editing.upsa import UpsaSettings
from reword.editing.walk import Edit, Move, Walk, run_walks
from reword.models.language import CorpusModels
from reword.systems.editing import start_walks
from reword.text.symbols import EOS, SPECIALS
from reword.text.vocabulary import Vocabulary
from reword.text.word_vectors import word_vectors

WORDS = ["the", "of", "ant", "bee", "cat", "dog", "elk", "fox"]
VOCABULARY = Vocabulary([*SPECIALS, *WORDS], 6)
WALK = {"steps": 30, "shortlist": 3, "skip_chance": 0.1, "margin": None}
UPSA = UpsaSettings(
    method="upsa", temperature=0.03, keyword_power=8, diversity_power=1, length_power=1, **WALK
)
CGMH = CgmhSettings(method="cgmh", stop_bleu=0.55, least_ratio=0, **WALK)
SOURCES = [text.split() for text in ("the ant of the bee", "cat", "the zebra of dog elk", "of the")]


def make_models(device="cpu"):
    torch.manual_seed(0)
    models = CorpusModels(len(VOCABULARY), 8, 2, len(VOCABULARY))
    models.vectors.copy_(torch.eye(len(VOCABULARY)))
    return models.to(device).eval()


def search(settings, sources, models, chains=8, seed=0):
    walks = start_walks(sources, VOCABULARY, models, settings, seed)
    return [
        end
        for _, end in sorted(
            run_walks(
                walks,
                partial(fill, models, EndingReader(models.forwards, None, int8=False)),
                chains,
            )
        )
    ]


def no_sevens(_, words):
    return np.where(words == 7, -np.inf, -words / 2)


SLOTS = [Slot((), (), 3), Slot((4, 40), (6, 7), 2, (9, 11)), Slot((5,), (41, 8, 4), 99)]
REQUESTS = [Request(slot, no_sevens) for slot in (*SLOTS, Slot((4, 5, 6), (), 0, (40,)))]


@pytest.mark.parametrize("int8", [False, True])
def test_a_slot_scores_as_its_whole_sentences_do(device, int8):
    if int8 and fastest_dtype(device) != torch.int8:
        pytest.skip("no 8-bit products here")
    models = make_models(device)
    fillings = fill(models, EndingReader(models.forwards, None, int8), REQUESTS)
    for request, ours in zip(REQUESTS, fillings, strict=True):
        plain = fill_one(models, request)
        assert ours.words.tolist() == plain.words.tolist()
        np.testing.assert_allclose(ours.scores, plain.scores, atol=0.03 if int8 else 2e-3)


def test_a_margin_drops_only_fillings_that_are_far_behind():
    models, request = make_models(), REQUESTS[2]
    (ours,) = fill(models, EndingReader(models.forwards, 2, int8=False), [request])
    plain = fill_one(models, request)
    kept = np.isin(plain.words, ours.words)
    np.testing.assert_allclose(ours.scores, plain.scores[kept], atol=2e-3)
    assert plain.scores[~kept].max() < ours.scores.max() - 1.5


@pytest.mark.parametrize("settings", [UPSA, CGMH])
def test_many_chains_end_where_each_would_alone(settings):
    models = make_models()
    plain = start_walks(SOURCES, VOCABULARY, models, settings, 0, Forgetful)
    alone = list(one_at_a_time(plain, models))
    assert search(settings, SOURCES, models) == search(settings, SOURCES, models, 3) == alone
    assert search(settings, SOURCES, models, seed=1) != alone


@pytest.mark.parametrize("settings", [UPSA, CGMH])
def test_keywords_survive_even_if_unknown_and_other_words_change(settings):
    source = ["the", "zebra", "of", "the", "dog"]
    ends = [search(settings, [source], make_models(), seed=seed)[0] for seed in range(5)]
    texts = [VOCABULARY.spell(end, source).split() for end in ends]
    assert all({"zebra", "dog"} <= set(words) and len(words) <= 6 for words in texts)
    assert any(words != source for words in texts)


@pytest.mark.parametrize("settings", [UPSA, CGMH])
def test_a_source_with_no_words_does_not_stop_the_others(settings):
    assert len(search(settings, [[], ["cat"]], make_models())) == 2


def test_keywords_are_the_leftmost_content_words():
    question, colours = "what is the best way , to learn", "red green blue pink grey"
    assert keyword_positions(question.split()) == [3, 4, 7]
    assert keyword_positions(colours.split()) == [0, 1, 2]


def test_the_worst_served_keyword_sets_the_match():
    vectors = np.array([[1, 0], [0.8, 0.6], [0, 1]], dtype=np.float32)
    match = partial(
        keyword_match, vectors=vectors, slot=Slot((2,), (), 0), words=np.array([0, 1, 7])
    )
    np.testing.assert_allclose(match([0, 2]), [1, 0.8, 0], atol=1e-6)
    np.testing.assert_allclose(match([7]), [0, 0, 1])
    np.testing.assert_allclose(match([]), [1, 1, 1])


def test_words_used_alike_get_like_vectors():
    rows = np.array([[4, 6, 8], [4, 7, 8], [5, 9, 10], [5, 11, 10]] * 5)
    vectors = word_vectors(rows, 13, 16)
    assert vectors[6] @ vectors[7] > 0.9 > 0.3 > vectors[6] @ vectors[9]
    assert not vectors[12].any()


# Every sentence of up to three words from three, with a probability that favours some.
TOY = [s for n in (1, 2, 3) for s in itertools.product((4, 5, 6), repeat=n)]
TOY_SCORES = dict(zip(TOY, np.random.default_rng(0).normal(size=len(TOY)), strict=True))


@cache
def toy_fill(slot):
    shift = sum(slot.left) + 2 * sum(slot.right)
    words = sorted({*((4 + (shift + k) % 3) for k in range(slot.shortlist)), *slot.offered})
    scores = [TOY_SCORES[(*slot.left, word, *slot.right)] for word in words]
    return Fillings(np.array(words), np.array(scores))


def finish(asking):
    ((_, result),) = run_walks([asking], lambda asks: [toy_fill(ask.slot) for ask in asks], 1)
    return result


def toy_walk(rng):
    return Walk((4, 5), 3, None, rng, {})


class Scripted:
    """In place of a generator: it picks a given word, and draws a given uniform number."""

    def __init__(self, word, uniform):
        self.word, self.uniform = word, uniform

    def gumbel(self, size):
        return 1e6 * (np.arange(size) == self.word)

    def random(self):
        return self.uniform


def transitions(settings, move, sentence):
    """Where a move leads and with what chance. The chance of acceptance is found by bisection."""

    def result(word, uniform):
        walk = toy_walk(Scripted(word, uniform))
        return finish(settings.step(walk, move, sentence, TOY_SCORES[sentence]))[0]

    proposals = [1.0]
    if move.edit is not Edit.DELETE and (gap := move.gap(sentence, 3)):
        weights = np.exp(toy_fill(Slot(*gap, settings.shortlist)).scores)
        proposals = weights / weights.sum()
    for word, chance in enumerate(proposals):
        low, high, proposed = 0.0, 1.0, result(word, 0.0)
        for _ in range(24):
            middle = (low + high) / 2
            low, high = (middle, high) if result(word, middle) == proposed else (low, middle)
        yield proposed, chance * low


@pytest.mark.parametrize("shortlist", [2, 3])
@pytest.mark.parametrize("position", range(3))
def test_cgmh_is_in_detailed_balance(shortlist, position):
    settings, flow = replace(CGMH, shortlist=shortlist), Counter()
    for sentence, edit in itertools.product(TOY, Edit):
        for proposed, chance in transitions(settings, Move(0, edit, position), sentence):
            flow[sentence, proposed] += np.exp(TOY_SCORES[sentence]) * chance
    assert {len(after) - len(before) for before, after in flow} == {-1, 0, 1}
    for (before, after), amount in flow.items():
        assert amount == pytest.approx(flow[after, before], abs=1e-5)


def test_cgmh_visits_sentences_as_often_as_their_probability_says():
    settings, walk = replace(CGMH, steps=60_000), toy_walk(np.random.default_rng(0))
    sentence, visits = walk.source, Counter()
    for move in walk.moves(settings):
        sentence, _ = finish(settings.step(walk, move, sentence, TOY_SCORES[sentence]))
        visits[sentence] += 1
    expected = np.exp(list(TOY_SCORES.values()))
    observed = np.array([visits[sentence] for sentence in TOY])
    assert np.abs(observed / observed.sum() - expected / expected.sum()).sum() / 2 < 0.03


def test_cgmh_refuses_a_move_that_loses_too_much():
    worst = min(((4,), (5,), (6,)), key=TOY_SCORES.get)
    best = max(((4,), (5,), (6,)), key=TOY_SCORES.get)
    move = Move(0, Edit.REPLACE, 0)
    assert worst in dict(transitions(CGMH, move, best))
    assert worst not in dict(transitions(replace(CGMH, least_ratio=0.99), move, best))


@pytest.mark.parametrize(("temperature", "never_worse"), [(1e-9, True), (100, False)])
def test_upsa_climbs_when_cold_and_wanders_when_hot(temperature, never_worse):
    settings = replace(UPSA, temperature=temperature)
    walks = (toy_walk(np.random.default_rng(seed)) for seed in range(30))
    ends = [finish(settings.walk(walk, 7)) for walk in walks]
    values = [TOY_SCORES[end] / (len(end) + 1) for end in ends]
    assert (min(values) >= TOY_SCORES[4, 5] / 3) == never_worse
    assert max(values) > TOY_SCORES[4, 5] / 3


def test_the_language_model_is_normalised():
    model = make_models().forwards
    outputs, _ = model.read(torch.tensor([[2, 5, 9]]))
    log_probs = model.next_words(outputs[0])
    torch.testing.assert_close(log_probs.exp().sum(1), torch.ones(3))
    sentence = torch.tensor([[5, 9, EOS]])
    torch.testing.assert_close(
        model.log_likelihood(sentence)[0], log_probs.gather(1, sentence.T).sum()
    )
