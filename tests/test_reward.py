import math
import subprocess
import sys
from importlib.util import find_spec

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from reword.device import compute_dtype, fastest_dtype
from reword.errors import RewordError
from reword.reward.batching import once_each
from reword.reward.fluency import Fluency
from reword.reward.paraphrase import RewardSettings, combine, diversity
from reword.reward.similarity import Encoder, EncoderSettings, cosine
from reword.reward.token_overlap import token_diversity
from reword.text.symbols import SPECIALS
from reword.text.vocabulary import Vocabulary
from reword.training.fluency import FluencySettings, fit_fluency

PAPER = RewardSettings(alpha=0.4, beta=0.3, gamma=0.3, tau_min=0.3, tau_max=0.98, lambda_min=0.3)
CPU = torch.device("cpu")


@pytest.mark.parametrize(
    ("similarity", "fluency", "expected"),
    [
        (0.8, 0.9, 0.4 * 0.8 + 0.3 * 0.9 + 0.3 * 0.5),
        (0.3, 0.3, 0.4 * 0.3 + 0.3 * 0.3 + 0.3 * 0.5),
        (0.99, 0.9, 0.3 * 0.9 + 0.3 * 0.5),
        (0.29, 0.9, 0.3 * 0.9),
        (0.8, 0.29, 0.4 * 0.8),
        (-0.5, 0.1, 0),
    ],
)
def test_equations_3_to_7(similarity, fluency, expected):
    rewards = combine(PAPER, *torch.tensor([[similarity], [fluency], [0.5]]))
    assert rewards.reward.item() == pytest.approx(expected)


def test_diversity_is_mean_inverse_bleu():
    assert diversity("How are you?", "how are you") == 0
    assert diversity("a b c", "x y z") == 1
    assert diversity("a b c d", "a b x d") == pytest.approx(1 - (3 / 4 + math.sqrt(1 / 4)) / 2)


@given(st.lists(st.text("abA?", max_size=4), min_size=1, max_size=60))
def test_each_distinct_sentence_is_scored_once_and_order_is_kept(sentences):
    seen = []

    def count_a(batch):
        seen.extend(batch)
        return torch.tensor([text.count("a") for text in batch])

    assert once_each(count_a, sentences, CPU).tolist() == [s.lower().count("a") for s in sentences]
    assert len(seen) == len(set(seen))


def test_a_sentence_transformer_loads_from_a_folder(tiny_encoder, device):
    encode = Encoder(
        EncoderSettings(library="sentence-transformers", model=tiny_encoder),
        device,
        compute_dtype(device),
    )
    same, other = cosine(encode(["Red bus?", "red bus"]), encode(["red bus", "zzzz"]))
    assert same == pytest.approx(1, abs=1e-3)
    assert other < 0.99


def test_a_model_that_cannot_be_loaded_is_named(tmp_path):
    missing = str(tmp_path / "no-such-model")
    with pytest.raises(RewordError, match=r"Cannot load the encoder .*no-such-model"):
        Encoder(EncoderSettings(library="sentence-transformers", model=missing), CPU, torch.float32)
    with pytest.raises(RewordError, match=r"Cannot load the fluency model .*no-such-model"):
        Fluency(missing, CPU, torch.float32)


SAVE_A_WORD_COUNTER = """
import sys
import tensorflow as tf

class Counter(tf.Module):
    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
    def __call__(self, sentences):
        ids = tf.strings.to_hash_bucket_fast(tf.strings.split(sentences), 512)
        return tf.reduce_sum(tf.one_hot(ids.to_tensor(-1), 512), axis=1)

tf.saved_model.save(Counter(), sys.argv[1])
"""


@pytest.mark.skipif(not find_spec("tensorflow_hub"), reason="the `use` extra is not installed")
def test_tensorflow_hub_loads_a_saved_model(tmp_path):
    subprocess.run([sys.executable, "-c", SAVE_A_WORD_COUNTER, tmp_path], check=True)
    encode = Encoder(
        EncoderSettings(library="tensorflow-hub", model=str(tmp_path)), CPU, torch.float32
    )
    similarity = cosine(encode(["Red bus?"] * 3), encode(["bus red", "red car", "green tea pot"]))
    assert similarity.tolist() == pytest.approx([1, 0.5, 0])


def test_tensorflow_hub_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorflow", None)
    with pytest.raises(RewordError, match="`use` extra"):
        Encoder(EncoderSettings(library="tensorflow-hub", model="folder"), CPU, torch.float32)


def test_the_fluency_scorer_learns_and_survives_saving(tiny_encoder, job, tmp_path):
    examples = [(f"{c} {word}", word == "aa") for c in "bcdefghi" for word in ("aa", "zz")]
    settings = FluencySettings(
        model=tiny_encoder,
        epochs=2,
        steps_per_epoch=40,
        batch_size=16,
        learning_rate=0.01,
        decay_learning_rate=True,
        clip_norm=1,
    )
    scorer, progress = fit_fluency(examples[:12], examples[12:], settings, job)
    assert progress.history[-1]["matthews"] == 1
    scorer.save(tmp_path)
    good, bad = Fluency(tmp_path, job.device, fastest_dtype(job.device))(["k aa", "k zz"])
    assert good > 0.5 > bad


def test_eight_bits_barely_move_a_vector_whatever_its_batch(tiny_encoder):
    settings = EncoderSettings(library="sentence-transformers", model=tiny_encoder)
    exact, rounded = (Encoder(settings, CPU, dtype) for dtype in (torch.float32, torch.int8))
    sentences = ["red bus", "a much longer sentence", "z"]
    assert not rounded(sentences).equal(exact(sentences))
    torch.testing.assert_close(rounded(sentences), exact(sentences), atol=2e-3, rtol=0)
    torch.testing.assert_close(rounded(sentences)[:1], rounded(sentences[:1]), atol=1e-4, rtol=0)


SENTENCES = st.lists(st.sampled_from("abcd"), min_size=1, max_size=6)


@given(st.lists(st.tuples(SENTENCES, SENTENCES), min_size=1, max_size=5), st.booleans())
def test_diversity_on_token_ids_equals_diversity_on_text(pairs, unknown_word):
    sources, outputs = zip(*pairs, strict=True)
    sources = [[*source, *"z" * unknown_word] for source in sources]
    words = [*SPECIALS, *"abcd"]
    found = token_diversity(
        Vocabulary(words, 9).encode(sources), Vocabulary(words, 6).encode(outputs)
    )
    expected = [diversity(" ".join(s), " ".join(o)) for s, o in zip(sources, outputs, strict=True)]
    assert found.tolist() == pytest.approx(expected, abs=1e-6)
