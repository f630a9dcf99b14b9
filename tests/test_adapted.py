"""The six domain-adapted rows, on a task of rewriting `how to X Y` as `guide for Y`."""

import itertools
import random
from dataclasses import replace
from functools import cache

import pytest
import torch

from reword.corpora.corpus import Corpus
from reword.corpora.transfer import Transfer
from reword.models.copying import CopyingModel
from reword.models.dnpg import Dnpg
from reword.models.lstm import shift_right
from reword.models.pointer import PointerGenerator
from reword.systems import adapted, language
from reword.systems.adapted_settings import (
    DnpgSettings,
    PointerSettings,
    TransformerSettings,
    TuningSettings,
)
from reword.systems.folder import ModelCard, load_network, load_weights
from reword.text.alignment import align
from reword.text.symbols import EOS, PAD, SPECIALS
from reword.text.vocabulary import Vocabulary
from reword.training.loop import Job, Schedule
from reword.training.record import TrainingRecord
from reword.training.supervised import Pairs, weak_levels

TEMPLATE = ["how", "to", "guide", "for", "tips"]
ANIMALS = ["ant", "bee", "cat", "dog", "elk", "fox"]
# The first are in the vocabulary. The rest are unknown, as most of another corpus's names are.
THINGS = [*ANIMALS, "name1", "name2"]
VOCABULARY = Vocabulary([*SPECIALS, *TEMPLATE, *ANIMALS], 6)
COUPLES = list(itertools.permutations(THINGS, 2))
random.Random(0).shuffle(COUPLES)
UNSEEN = [couple for couple in COUPLES if set(couple) <= set(ANIMALS)][:5]
SEEN = [couple for couple in COUPLES if couple not in UNSEEN]
# The pairs prefer "guide", and the target corpus has only "tips".
SOURCES = [["how", "to", *couple] for couple in SEEN] * 3
TARGETS = [[word, "for", *couple] for word in ("guide", "guide", "tips") for couple in SEEN]
UNPAIRED = [["tips", "for", *couple] for couple in SEEN]
TRANSFER = Transfer(SOURCES, TARGETS, SOURCES, TARGETS, UNPAIRED, VOCABULARY.words, 6, "Toy")


def schedule(steps, rate):
    return {
        "epochs": 1,
        "steps_per_epoch": steps,
        "batch_size": 32,
        "learning_rate": rate,
        "decay_learning_rate": True,
        "clip_norm": 2,
    }


LSTM = PointerSettings(
    network="lstm", word_size=32, size=32, dropout=0, copies=True, language_weight=0
)
SHAPE = {"size": 32, "layers": 1, "heads": 2, "dropout": 0}
SYSTEMS = {
    "pointer_generator": LSTM,
    "mtl": replace(LSTM, copies=False, language_weight=1),
    "mtl_copy": replace(LSTM, language_weight=1),
    "transformer_copy": TransformerSettings(network="transformer", **SHAPE),
    "dnpg": DnpgSettings(
        network="dnpg",
        window=3,
        temperature=1,
        common_words=len(TEMPLATE),
        supervised_share=2,
        tuning=TuningSettings(samples=4, **schedule(1, 1e-9)),
        **SHAPE,
    ),
}
CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("language")
    sizes = {"size": 16, "layers": 1, "vector_size": 4, "vocabulary_size": 99, "min_count": 1}
    settings = language.LanguageSettings(**sizes, **schedule(80, 0.03))
    # In another order than the networks' vocabulary.
    words = [*SPECIALS, *ANIMALS, *TEMPLATE]
    corpus = Corpus([], UNPAIRED, [], UNPAIRED, [], 6)
    language.fit(folder, corpus, words, settings, Job("language", 0, CPU, folder / "scratch"))
    return folder


@pytest.fixture(scope="module")
def trained(tmp_path_factory, domain):
    @cache
    def train(settings, device=CPU, steps=300):
        folder = tmp_path_factory.mktemp("model")
        job = Job("adapt", 0, device, folder / "scratch")
        adapted.fit(folder, TRANSFER, domain, settings, Schedule(**schedule(steps, 0.015)), job)
        return folder

    return train


@pytest.fixture(autouse=True)
def words_are_split_at_spaces(monkeypatch):
    monkeypatch.setattr(adapted, "to_words", lambda texts: [text.split() for text in texts])


def rewrite(folder, couples, device=CPU):
    return adapted.generate(folder, [f"how to {a} {b}" for a, b in couples], 4, device)


def network(folder):
    return load_network(adapted.NETWORKS[ModelCard.load(folder).family], folder, CPU)


def untrained(name) -> CopyingModel:
    torch.manual_seed(0)
    settings = SYSTEMS[name]
    return adapted.NETWORKS[settings.network](len(VOCABULARY), **settings.architecture()).eval()


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_learns_the_task(trained, name, device):
    outputs = rewrite(trained(SYSTEMS[name], device), UNSEEN, device)
    right = [text.split()[1:] == ["for", *c] for text, c in zip(outputs, UNSEEN, strict=True)]
    # Rounding differs between processors, and can cost a sentence or two.
    assert sum(right) >= 3


@pytest.mark.parametrize("name", SYSTEMS)
def test_only_copying_writes_a_word_that_is_unknown(trained, name):
    (output,) = rewrite(trained(SYSTEMS[name], CPU), [("cat", "zebra")])
    assert ("zebra" in output) == (name != "mtl")


@pytest.mark.parametrize("name", SYSTEMS)
def test_stepping_agrees_with_a_whole_pass_and_ignores_padding(name, device):
    model = untrained(name).to(device)
    words = [["how", "zebra", "cat", "zebra"], ["ant"]]
    sources = VOCABULARY.encode(words, words).to(device)
    written = [["cat", "zebra", "for", "to", "ant", "ant"]] * 2
    targets = VOCABULARY.encode(written, words).to(device)
    state, total = model.start(sources), 0
    scored = targets if model.copies else model.known(targets)
    for previous, word in zip(shift_right(targets).T, scored.T, strict=True):
        log_probs, state = model.step(previous, state)
        torch.testing.assert_close(log_probs.exp().sum(1).cpu(), torch.ones(2))
        total += log_probs.gather(1, word[:, None])[:, 0]
    close = {"atol": 0.01, "rtol": 0}
    torch.testing.assert_close(total, model.log_likelihood(sources, targets), **close)
    torch.testing.assert_close(
        total[1:], model.log_likelihood(sources[1:, :2], targets[1:]), **close
    )


def test_fusion_draws_the_output_towards_the_target_corpus(trained, domain, tmp_path, device):
    base = trained(SYSTEMS["transformer_copy"], device)
    adapted.fuse(tmp_path, base, domain, adapted.FusionSettings(weight=0.3))
    for folder, first_word in ((base, "guide"), (tmp_path, "tips")):
        assert {text.split()[0] for text in rewrite(folder, UNSEEN, device)} == {first_word}
    assert TrainingRecord.load(tmp_path).minutes.keys() == {"pairs", "language"}


@pytest.mark.parametrize("name", ["mtl", "mtl_copy"])
def test_the_lower_layer_models_the_target_corpus_and_feeds_the_output(trained, name):
    model = network(trained(SYSTEMS[name], CPU))
    assert isinstance(model, PointerGenerator)
    assert model.language_loss(VOCABULARY.encode(UNPAIRED)) + 0.5 < model.language_loss(
        VOCABULARY.encode(SOURCES)
    )
    pairs = VOCABULARY.encode(SOURCES), VOCABULARY.encode(TARGETS)
    model.log_likelihood(*pairs).sum().backward()
    assert model.language.weight_hh_l0.grad.any()


def test_the_separator_tells_phrases_from_the_template_and_hides_them_from_it(trained):
    model = network(trained(SYSTEMS["dnpg"], CPU))
    assert isinstance(model, Dnpg)
    sources = VOCABULARY.encode([["how", "to", "ant", "bee"], ["how", "to", "elk", "fox"]])
    assert model.separator(model.embed(sources))[0].argmax(2)[:, :4].tolist() == [[1, 1, 0, 0]] * 2

    def gap_at_each_level():
        tokens = shift_right(VOCABULARY.encode([["guide", "for"]] * 2))[:, :3]
        first, second = model.advance(tokens, model.start(sources))[0].features
        return (first - second).abs().amax((0, 2)).tolist()

    phrase, template = gap_at_each_level()
    assert template < 1e-3 < phrase
    torch.nn.init.constant_(model.separator.to_logits.bias[1:], 99)
    assert gap_at_each_level()[1] > 1e-3


def test_the_phrase_level_reads_only_a_words_neighbours():
    model = untrained("dnpg")
    first, second = model.start(torch.tensor([[4, 5, 6, 7], [4, 5, 6, 8]]))[3]
    assert (first - second).abs().amax((0, 1, 3)).gt(1e-6).tolist() == [False, False, True, True]


def test_tuning_moves_only_the_separator_and_aggregator_and_raises_the_reward(trained, device):
    tuning = TuningSettings(samples=8, **schedule(15, 0.01) | {"epochs": 3})
    before = trained(SYSTEMS["dnpg"], device, 40)
    after = trained(replace(SYSTEMS["dnpg"], tuning=tuning), device, 40)
    old, new = load_weights(before), load_weights(after)
    moved = {key.split(".")[0] for key in old if not old[key].allclose(new[key], atol=1e-3)}
    assert moved == {"separator", "aggregator"} or device.type == "cuda"
    first, _, last = TrainingRecord.load(after).history["tuning"]
    assert last["reward"] > first["reward"]


def test_alignment_finds_translations_wherever_they_stand():
    sources = torch.tensor([[10, 11, EOS], [11, 12, EOS], [12, 10, EOS], [10, EOS, PAD]])
    targets = torch.tensor([[21, 20, EOS], [21, 22, EOS], [20, 22, EOS], [20, EOS, PAD]])
    pair, i, j = align(sources, targets).nonzero(as_tuple=True)
    assert (targets[pair, j] - sources[pair, i]).tolist() == [10] * 7


def test_weak_labels_mark_the_rare_words_of_both_sides():
    pairs = Pairs(VOCABULARY.encode(SOURCES, SOURCES), VOCABULARY.encode(TARGETS, SOURCES))
    for levels in weak_levels(pairs, len(TEMPLATE)):
        assert levels.unique(dim=0).tolist() == [[1, 1, 0, 0, 1, 1]]
