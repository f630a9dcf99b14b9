"""Paraphrasing with either word-level LSTM: the VAE or PUP's policy."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from reword.decoding.beam import beam_search
from reword.decoding.sampler import sample
from reword.device import mixed_precision
from reword.models.lstm import Seq2Seq
from reword.models.vae import SentenceVae
from reword.progress import in_chunks
from reword.systems.folder import ModelCard, load_network
from reword.text.words import to_words

_ROWS = 1024


@torch.no_grad()
def write(model: Seq2Seq | SentenceVae, sources: Tensor, explore: float = 0.0) -> Tensor:
    """A sentence for each source: greedy, or with each token drawn with chance `explore`."""
    with mixed_precision(sources.device):
        parts = [
            sample(model.decoder.step, model.start(part), sources.shape[1], explore)
            for part in sources.split(_ROWS)
        ]
    return torch.cat(parts)


@torch.no_grad()
def search(
    network: type[Seq2Seq | SentenceVae],
    folder: Path,
    sentences: Sequence[str],
    beam_size: int,
    device: torch.device,
) -> list[str]:
    vocabulary = ModelCard.load(folder).vocabulary
    model = load_network(network, folder, device)
    sources = vocabulary.encode(to_words(sentences)).to(device)
    outputs = []
    with mixed_precision(device):
        for chunk in in_chunks(sources, max(1, _ROWS // beam_size), "decode"):
            state = model.start(sources[chunk])
            best = beam_search(model.decoder.step, state, vocabulary.max_length, beam_size)
            outputs += vocabulary.decode(best)
    return outputs
