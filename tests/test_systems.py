"""The VAE and PUP's phases, on a language of three-word sentences."""

import itertools
import random
from dataclasses import replace

import pytest
import torch
from torch.nn import functional as F

from reword.corpora.corpus import Corpus
from reword.errors import RewordError
from reword.models.vae import SentenceVae, kl_from_prior
from reword.reward.corpus_vectors import embed_corpus
from reword.reward.paraphrase import Reward, RewardSettings
from reword.reward.teacher import Teacher
from reword.systems import distillation, pup, vae
from reword.systems.expert import demonstrate
from reword.systems.folder import ModelCard, load_weights
from reword.systems.registry import DecodeSettings, generate
from reword.text.symbols import SPECIALS
from reword.training.loop import Schedule
from reword.training.progressive import ReinforceSettings, TransitionSettings
from reword.training.record import TrainingRecord

WORDS = ["ant", "bee", "cat", "dog", "elk", "fox"]
SENTENCES = [" ".join(words) for words in itertools.permutations(WORDS, 3)]
random.Random(0).shuffle(SENTENCES)
TRAIN, VALID = SENTENCES[20:], SENTENCES[:20]
CORPUS = Corpus(
    TRAIN, [s.split() for s in TRAIN], VALID, [s.split() for s in VALID], [*SPECIALS, *WORDS], 5
)
POLICY = pup.PolicySettings(size=32, layers=1, dropout=0, valid_sentences=20)


def bag_of_words(sentences):
    return F.normalize(torch.tensor([[float(s.count(w)) for w in WORDS] for s in sentences]))


# A copy earns nothing for similarity, so the best outputs change a word.
REWARD = Reward(
    RewardSettings(alpha=0.4, beta=0.3, gamma=0.3, tau_min=0.3, tau_max=0.98, lambda_min=0.3),
    bag_of_words,
    lambda sentences: torch.ones(len(sentences)),
)
TEACHER = Teacher(REWARD, CORPUS, embed_corpus(CORPUS, bag_of_words))


def schedule(epochs, steps, rate):
    return {
        "epochs": epochs,
        "steps_per_epoch": steps,
        "batch_size": 32,
        "learning_rate": rate,
        "decay_learning_rate": False,
        "clip_norm": 2,
    }


def paraphrase(folder, job):
    return generate(folder, VALID, DecodeSettings(beam_size=4), 0, job.device)


def mean_reward(folder, job):
    return REWARD(VALID, bag_of_words(VALID), paraphrase(folder, job)).reward.mean()


@pytest.fixture(autouse=True)
def _without_spacy(monkeypatch):
    """So that these tests run on a GPU machine that has little more than torch."""
    monkeypatch.setattr(
        "reword.systems.lstm_decoding.to_words", lambda texts: [text.split() for text in texts]
    )


@pytest.fixture
def trained_vae(tmp_path, job):
    settings = vae.VaeSettings(
        size=32,
        layers=1,
        latent_size=16,
        word_dropout=0.1,
        kl_weight=0.05,
        kl_warmup=0.5,
        **schedule(1, 250, 0.01),
    )
    vae.fit(tmp_path / "vae", CORPUS, settings, job)
    return tmp_path / "vae"


def test_the_vae_follows_unseen_sources(trained_vae, job):
    outputs = paraphrase(trained_vae, job)
    assert sum(map(str.__eq__, outputs, VALID)) >= 14
    assert outputs == paraphrase(trained_vae, job)
    assert TrainingRecord.load(trained_vae).last("vae")["valid_kl"] > 3


def test_the_posteriors_variance_cannot_overflow():
    model = SentenceVae(9, 4, 1, latent_size=2)
    torch.nn.init.constant_(model.to_posterior.bias[2:], 1000)
    assert kl_from_prior(*model.posterior(torch.tensor([[4, 5, 6]]))).max() < 10


@pytest.fixture
def fit_phase(trained_vae, job, tmp_path):
    TrainingRecord().save(tmp_path)
    demonstrate(tmp_path, trained_vae, TEACHER, job)

    def fit(folder, name, settings, previous=None, student=None):
        phase = pup.Phase(name, settings, previous, kappa=0.9, student=student)
        # As in the pipeline, or a phase would resume from the checkpoint of the one before.
        own_job = replace(job, scratch=job.scratch / folder)
        pup.fit(tmp_path / folder, tmp_path, TEACHER, POLICY, phase, own_job)
        return tmp_path / folder

    return fit


def drl(epochs):
    return ReinforceSettings(baseline="samples", samples=4, **schedule(epochs, 20, 0.005))


def test_pup_rises_above_its_vae_and_keeps_its_best_epoch(trained_vae, fit_phase, job):
    first = fit_phase("first", "pretrain", Schedule(**schedule(2, 60, 0.01)))
    handing_over = TransitionSettings(
        slow_down=1, baseline="vae", samples=1, **schedule(5, 10, 0.005)
    )
    third = fit_phase(
        "third", "drl", drl(3), fit_phase("second", "transition", handing_over, first)
    )
    assert mean_reward(third, job) > mean_reward(trained_vae, job) + 0.15
    epsilons = [epoch["epsilon"] for epoch in TrainingRecord.load(third).history["drl"]]
    assert epsilons == pytest.approx([0.9**6, 0.9**7, 0.9**8])

    ruined = fit_phase("ruined", "pretrain", Schedule(**schedule(1, 60, 0.01)), third)
    torch.testing.assert_close(load_weights(ruined), load_weights(third))
    assert not load_weights(ruined, "last")["decoder.bias"].equal(
        load_weights(third)["decoder.bias"]
    )


def test_a_student_alone_teaches_pup_the_teachers_reward(fit_phase, job, tmp_path, monkeypatch):
    first = fit_phase("first", "pretrain", Schedule(**schedule(2, 60, 0.01)))
    settings = distillation.StudentSettings(
        enabled=True,
        size=8,
        layers=1,
        rounds=2,
        lessons_per_round=100,
        scout=replace(drl(1), learning_rate=0.0005),
        **schedule(1, 100, 0.01),
    )
    student = tmp_path / "student"
    distillation.fit(student, tmp_path, first, TEACHER, settings, job)
    assert TrainingRecord.load(student).last("distil")["agreement"] > 0.6

    # A second run finds the marked lessons where a killed one would have left them.
    monkeypatch.setattr(Teacher, "mark", lambda *_: pytest.fail("the teacher was called"))
    distillation.fit(tmp_path / "resumed", tmp_path, first, TEACHER, settings, job)
    if job.device.type == "cpu":
        torch.testing.assert_close(load_weights(tmp_path / "resumed"), load_weights(student))

    trained = fit_phase("trained", "drl", drl(4), first, student)
    assert mean_reward(trained, job) > mean_reward(first, job) + 0.15
    assert "distil" in TrainingRecord.load(trained).minutes


def test_a_model_of_a_later_format_is_refused_by_name(tmp_path):
    card = ModelCard(family="pup", architecture={}, words=[*SPECIALS], max_length=5)
    card.save(tmp_path)
    assert ModelCard.load(tmp_path) == card
    (tmp_path / "model.json").write_text('{"format_version": 2}')
    with pytest.raises(RewordError, match="has model format 2; this reword reads format 1"):
        ModelCard.load(tmp_path)
