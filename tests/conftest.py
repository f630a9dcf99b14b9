import os
import string
from pathlib import Path

import pytest
import torch
from hypothesis import settings

from reword.training.loop import Job

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# The models are tiny, and two workers share the cores.
torch.set_num_threads(1)


@pytest.fixture(scope="session")
def real_data():
    if "REWORD_DATA" not in os.environ:
        pytest.skip("REWORD_DATA names no folder of real corpora")
    return Path(os.environ["REWORD_DATA"]).resolve()


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("no CUDA device")
    return torch.device(request.param)


@pytest.fixture
def job(tmp_path, device):
    return Job("test", 0, device, tmp_path / "scratch")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A random BERT over letters, in place of a downloaded model."""
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    letters = string.ascii_lowercase
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)
