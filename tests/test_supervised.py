"""The rows of the RIPER table, on a task of rewriting `how to X Y ?` as `guide for Y X`."""

import itertools
from dataclasses import replace

import pytest
import torch

from reword.corpora.paired import PairedCorpus
from reword.decoding.beam import beam_search
from reword.models.input_feeding import InputFeeding
from reword.models.lstm import shift_right
from reword.models.matcher import Matcher
from reword.models.pair_vae import PairVae
from reword.models.pointer import PointerGenerator
from reword.reward.token_overlap import token_rouge2
from reword.systems import supervised
from reword.systems.supervised_settings import (
    ConvSettings,
    EvaluatorSettings,
    NmtSettings,
    PairVaeSettings,
    RbmSettings,
)
from reword.text.symbols import EOS, PAD, SOS, SPECIALS
from reword.text.vocabulary import Vocabulary
from reword.training import matching
from reword.training.loop import Schedule, train
from reword.training.record import TrainingRecord
from reword.training.supervised import Pairs

ANIMALS = ["ant", "bee", "cat", "dog", "elk"]
COUPLES = list(itertools.permutations(ANIMALS, 2))
SOURCES = [["how", "to", a, b, "?"] for a, b in COUPLES]
TARGETS = [["guide", "for", b, a] for a, b in COUPLES]
CORPUS = PairedCorpus(SOURCES, TARGETS, SOURCES, TARGETS, SOURCES[:5], TARGETS[5:10])
VOCABULARY = Vocabulary([*SPECIALS, "how", "to", "?", "guide", "for", *ANIMALS], 7)


def schedule(steps, rate, epochs=1):
    return {
        "epochs": epochs,
        "steps_per_epoch": steps,
        "batch_size": 20,
        "learning_rate": rate,
        "decay_learning_rate": True,
        "clip_norm": 2,
    }


def shaping(steps, rate, epochs=1, truth_reward=0.1):
    return matching.ShapingSettings(
        rollouts=2,
        sentence_steepness=12,
        token_steepness=1,
        truth_reward=truth_reward,
        **schedule(steps, rate, epochs),
    )


def pairs_on(device):
    return Pairs(*(VOCABULARY.encode(side).to(device) for side in (SOURCES, TARGETS)))


def pointer(device):
    torch.manual_seed(0)
    return PointerGenerator(len(VOCABULARY), 16, 16, 0, True, False).to(device)


SMALL = {"size": 32, "dropout": 0, "max_length": 20}
SMALL["schedule"] = Schedule(**schedule(120, 0.015))
CONV = ConvSettings(network="conv", reinforce=False, subwords=False, **SMALL)
ROUGE = RbmSettings(network="pointer", reward="rouge", tuning=shaping(1, 1e-5, 2), **SMALL)
EVALUATOR = EvaluatorSettings(
    size=8, vector_size=8, turns=2, first_steepness=15, last_steepness=8, **schedule(1, 0.01, 2)
)
SYSTEMS = {
    "riper": (replace(CONV, reinforce=True, subwords=True, vocabulary_size=28), ["pairs"]),
    "bse": (CONV, ["pairs"]),
    "nmt": (NmtSettings(network="nmt", **SMALL), ["pairs"]),
    "vae_svg": (
        PairVaeSettings(network="vae_svg", word_size=16, latent_size=2, token_weight=0.1, **SMALL),
        ["pairs"],
    ),
    "r_rl": (ROUGE, ["pairs", "tuning"]),
    "rbm_sl": (
        replace(ROUGE, reward="supervised", evaluator=EVALUATOR),
        ["pairs", "evaluator", "tuning"],
    ),
    "rbm_irl": (
        replace(ROUGE, reward="inverse", evaluator=EVALUATOR),
        ["pairs", "evaluator-1", "tuning-1", "evaluator-2", "tuning-2"],
    ),
}


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_row_learns_a_small_task(name, tmp_path, job):
    settings, phases = SYSTEMS[name]
    if name == "vae_svg":
        settings = replace(settings, schedule=Schedule(**schedule(300, 0.015)))
    supervised.fit(tmp_path, CORPUS, settings, job)
    sources = [f"How to {a} {b}?" for a, b in COUPLES]
    outputs = supervised.generate(tmp_path, sources, 3, job.device)
    # Half of the twenty, since rounding differs between processors. A guess would get one.
    assert sum(map(list.__eq__, map(str.split, outputs), TARGETS)) >= 10
    assert list(TrainingRecord.load(tmp_path).minutes) == phases


def test_the_nmt_model_copies_a_word_outside_its_vocabulary(tmp_path, job):
    names = [f"name{number}" for number in range(40)]
    sides = [[[word, name] for name in names] for word in ("meet", "greet")]
    settings = NmtSettings(network="nmt", vocabulary_size=2, **SMALL)
    corpus = PairedCorpus(*sides, *sides, [], [])
    supervised.fit(tmp_path, corpus, settings, job)
    assert supervised.generate(tmp_path, ["meet zoë"], 2, job.device) == ["greet zoë"]


@pytest.mark.parametrize("bidirectional", [False, True])
def test_the_nmt_model_decodes_as_it_trains(bidirectional):
    model, (sources, targets) = (
        InputFeeding(len(VOCABULARY), 8, 2, 0, bidirectional),
        pairs_on("cpu"),
    )
    state, total = model.start(sources), 0
    for read, written in zip(shift_right(targets).T, targets.T, strict=True):
        log_probs, state = model.step(read, state)
        total += log_probs[range(len(written)), written] * (written != PAD)
    torch.testing.assert_close(total, model.log_likelihood(sources, targets))


def test_the_vae_generates_without_its_posterior():
    model, sources = PairVae(len(VOCABULARY), 8, 8, 50, 0), pairs_on("cpu").sources
    del model.source_reader, model.target_reader, model.to_posterior
    state = model.start(sources)
    assert (state[0].mean().item(), state[0].std().item()) == pytest.approx((0, 1), abs=0.15)
    assert beam_search(model.step, state, 7, 1).shape == sources.shape


def test_ranking_by_the_mean_prefers_a_longer_sentence_that_the_sum_rejects():
    first, second = len(SPECIALS), len(SPECIALS) + 1
    chances = torch.full((6, 6), 1e-6)
    chances[SOS, first] = chances[second, EOS] = 1
    chances[first, EOS], chances[first, second] = 0.55, 0.45

    def search(**options):
        step = lambda tokens, state: (chances[tokens].log(), state)  # noqa: E731
        return beam_search(step, (torch.zeros(1),), 4, 2, **options)[0].tolist()

    assert search() == [first, EOS, PAD, PAD]
    assert search(per_token=True) == [first, second, EOS, PAD]


def test_rouge_2_counts_each_bigram_as_often_as_both_have_it():
    references = VOCABULARY.encode([["ant", "bee", "cat"], ["ant"]])
    outputs = VOCABULARY.encode([["ant", "bee", "ant", "bee"], ["ant"]])
    assert token_rouge2(references, outputs).tolist() == pytest.approx([0.4, 0])


def test_ranks_are_rescaled_as_li_et_al_do_and_ties_share_theirs():
    values, real = torch.tensor([[0.1, 0.9, 0.5, 0.5, 7]]), torch.arange(5)[None] < 4
    ranks = torch.tensor([3.5, 0.5, 2, 2])
    found = matching.by_rank(values, 12, real)[0, :4]
    torch.testing.assert_close(found, torch.sigmoid(12 * (0.5 - ranks / 4)))


def test_a_prefix_is_valued_by_completions_that_keep_it(device):
    pairs = Pairs(*(side[:3] for side in pairs_on(device)))

    def second_is_right(_, references, outputs):
        return (outputs[:, 1] == references[:, 1]).float()

    outputs = pairs.targets[:, :5]
    settings = replace(shaping(1, 1), rollouts=30)
    values = matching.prefix_values(pointer(device), pairs, outputs, second_is_right, settings)
    assert (values[:, 1:] == 1).all()
    assert (values[:, 0] < 0.5).all()


def test_shaped_reinforcement_raises_its_reward(job):
    model, pairs = pointer(job.device), pairs_on(job.device)
    settings = shaping(8, 0.02, epochs=3, truth_reward=1e-9)

    def cats(_, __, outputs):
        return (outputs == VOCABULARY.ids["cat"]).sum(1) / 7

    objective = matching.shaped_reinforcement(model, pairs, cats, settings, pairs.sources)
    history = train(model, pairs.lengths, objective, dict, settings, job).history
    assert history[-1]["reward"] > history[0]["reward"] + 0.3


@pytest.mark.parametrize("measure", ["accuracy", "gap"])
def test_each_evaluator_learns_to_prefer_the_reference(job, measure):
    pairs, generator = pairs_on(job.device), pointer(job.device).eval()
    matcher = Matcher(torch.randn(len(VOCABULARY), 16) / 4, 32).to(job.device)
    if measure == "accuracy":
        objective = matching.classification(matcher, pairs, Pairs(pairs.sources, pairs.sources))
    else:
        objective = matching.max_margin(matcher, generator, pairs, 8)
    settings = Schedule(**schedule(20, 0.005, epochs=3))
    assert train(matcher, pairs.lengths, objective, dict, settings, job).history[-1][measure] > 0.7
