import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate import bleu_score

from reword.text.normalize import identity, plain
from reword.text.overlap import bleu_tokens, sentence_bleu
from reword.text.symbols import EOS, PAD, SPECIALS, UNK
from reword.text.vocabulary import Vocabulary
from reword.text.word_counts import commonest_words
from reword.text.words import from_words, to_words

tokens = st.lists(st.sampled_from("abcd"), max_size=9)


@given(tokens, tokens.filter(bool), st.integers(1, 4))
def test_bleu_equals_nltk(output, reference, order):
    smoothing = bleu_score.SmoothingFunction().method1
    expected = bleu_score.sentence_bleu([reference], output, [1 / order] * order, smoothing)
    assert sentence_bleu(output, reference, order) == pytest.approx(expected)


def test_protocol_tokens():
    assert bleu_tokens("Isn't it 8.1?") == ["isn", "'t", "it", "8", ".", "1"]
    assert bleu_tokens("Isn't it 8.1 ?", tokenized=True) == ["isn't", "it", "8.1", "?"]


def test_published_tokens_and_natural_text_look_the_same_to_a_model():
    natural, published = (
        "Why isn\u2019t Ann's bus (red) here, yet?",
        "why isn   't ann 's bus ( red ) here  ,  yet",
    )
    assert plain(natural) == plain(published) == "why isn't ann's bus (red) here, yet"


@pytest.mark.parametrize("sentence", ["I don't know, Bob's out!", "Is it 8.1 or 50%?", "a <b> c"])
def test_words_join_back_into_the_same_protocol_tokens(sentence):
    (words,) = to_words([sentence])
    assert bleu_tokens(from_words(words)) == bleu_tokens(sentence)


def test_identity_ignores_case_spacing_and_punctuation_only():
    assert identity("Isn't  it?") == identity("isn 't it")
    assert identity("день") != identity("ночь")


def test_vocabulary_keeps_the_commonest_words_that_are_common_enough():
    sentences = [["b", "a", "b"], ["c", "b", "a", "c", "d"]]
    assert commonest_words(sentences, size=9, min_count=2) == [*SPECIALS, "b", "a", "c"]
    assert commonest_words(sentences, size=1, min_count=1) == [*SPECIALS, "b"]


def test_encoding_ends_pads_and_truncates():
    vocabulary = Vocabulary([*SPECIALS, "a", "b"], max_length=4)
    ids = vocabulary.encode([["a", "zebra"], ["b"] * 6])
    assert ids.tolist() == [[4, UNK, EOS, PAD], [5, 5, 5, 5]]
    assert vocabulary.decode(ids) == ["a <unk>", "b b b b"]
