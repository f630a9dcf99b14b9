"""Arenas that need no workspace. Their models have the real shapes, and rewards mean nothing."""

import torch
from arena import Arena, batches_of
from torch import Tensor, nn
from torch.nn import functional as F

from reword.corpora.corpus import Corpus
from reword.models.lstm import Seq2Seq
from reword.models.student import Student
from reword.progress import progress_bar
from reword.reward.batching import once_each
from reword.reward.corpus_vectors import CorpusVectors
from reword.reward.paraphrase import Reward, RewardSettings
from reword.reward.teacher import Teacher
from reword.text.symbols import PAD, SPECIALS
from reword.text.vocabulary import Vocabulary
from reword.training.episodes import Episodes
from reword.training.loop import Batch, update
from reword.training.progressive import imitation

_WORDS, _MAX_LENGTH, _VECTOR_SIZE = 8000, 15, 512
_REWARD = RewardSettings(alpha=0.4, beta=0.3, gamma=0.3, tau_min=0.3, tau_max=0.98, lambda_min=0.3)
_WARM_UP_STEPS = 300


def synthetic(device: torch.device) -> Arena:
    """Needs no download, and no library beyond torch's own circle."""
    words = _fill([*SPECIALS])
    lengths = torch.randint(5, 20, (20_000,)).tolist()
    sentences = [
        [words[i] for i in torch.randint(len(SPECIALS), len(words), (n,)).tolist()] for n in lengths
    ]
    corpus = Corpus([" ".join(s) for s in sentences], sentences, [], [], words, _MAX_LENGTH)
    encoder, classifier = (_RandomBert(words, width).to(device).eval() for width in (512, 1))
    reward = Reward(
        _REWARD,
        lambda texts: F.normalize(once_each(encoder, texts, device)),
        lambda texts: once_each(classifier, texts, device)[:, 0].sigmoid(),
    )
    return _arena("SYNTHETIC: random words and random weights", corpus, reward, device)


def from_sentences(title: str, texts: list[str], device: torch.device) -> Arena:
    """Real text and the real scorers' networks. The policy learns to copy for a few steps."""
    from reword.reward.fluency import Fluency
    from reword.reward.similarity import Encoder, EncoderSettings
    from reword.text.word_counts import commonest_words
    from reword.text.words import to_words

    sentences = to_words(texts)
    words = _fill(commonest_words(sentences, _WORDS, min_count=1))
    name = "sentence-transformers/distiluse-base-multilingual-cased-v2"
    reward = Reward(
        _REWARD,
        Encoder(
            EncoderSettings(library="sentence-transformers", model=name), device, torch.float32
        ),
        Fluency("distilbert/distilbert-base-uncased", device, torch.float32),
    )
    description = f"{title}, with a policy that has learnt to copy for {_WARM_UP_STEPS} steps"
    arena = _arena(
        description, Corpus(texts, sentences, [], [], words, _MAX_LENGTH), reward, device
    )
    _warm_up(arena)
    return arena


def _arena(description: str, corpus: Corpus, reward: Reward, device: torch.device) -> Arena:
    words = len(corpus.vocabulary)
    sources = Vocabulary(corpus.vocabulary, _MAX_LENGTH).encode(corpus.train_words).to(device)
    vectors = (F.normalize(torch.randn(n, _VECTOR_SIZE)).half() for n in (len(sources), words))
    return Arena(
        description,
        Teacher(reward, corpus, CorpusVectors(*vectors)),
        Student(words, 128, 2, _VECTOR_SIZE).to(device).eval(),
        Seq2Seq(words, 300, 2, dropout=0.5).to(device),
        Episodes(sources, sources, torch.full((len(sources),), 0.5, device=device)),
        batches_of(64 if device.type == "cpu" else 1024, samples=8, learning_rate=1e-4),
    )


def _warm_up(arena: Arena) -> None:
    """An untrained policy never ends a sentence, and its words cost the scorers more."""
    policy, schedule = arena.warm_start, batches_of(64, 1, learning_rate=0.005)
    optimizer = torch.optim.Adam(policy.parameters(), schedule.learning_rate, fused=True)
    objective = imitation(policy, arena.episodes)
    with progress_bar("warm start", _WARM_UP_STEPS, "step") as bar:
        for _ in range(_WARM_UP_STEPS):
            indices = torch.randint(len(arena.episodes.sources), (schedule.batch_size,))
            update(policy, optimizer, objective, Batch(indices, 1, 0.0), schedule, arena.job)
            bar.update()


def _fill(words: list[str]) -> list[str]:
    return words + [f"w{number}" for number in range(len(words), len(SPECIALS) + _WORDS)]


class _RandomBert(nn.Module):
    """The shape of distiluse and of distilbert: 6 layers of width 768."""

    def __init__(self, words: list[str], outputs: int) -> None:
        super().__init__()
        self._ids = {word: index for index, word in enumerate(words)}
        self.embedding = nn.Embedding(len(words), 768)
        layer = nn.TransformerEncoderLayer(768, 12, 3072, activation="gelu", batch_first=True)
        self.encoder = nn.TransformerEncoder(layer, 6, enable_nested_tensor=False)
        self.head = nn.Linear(768, outputs)

    @torch.no_grad()
    def forward(self, texts: list[str]) -> Tensor:
        rows = [torch.tensor([0, *map(self._ids.get, text.split()), 0]) for text in texts]
        tokens = nn.utils.rnn.pad_sequence(rows, True, PAD).to(self.head.weight.device)
        states = self.encoder(self.embedding(tokens), src_key_padding_mask=tokens == PAD)
        return self.head(states[:, 0]).float()
