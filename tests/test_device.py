import threading

import pytest
import torch

from reword.device import claim_device, compute_dtype, fastest_dtype, first_free


def test_each_card_goes_to_one_holder_and_a_third_waits(tmp_path):
    locks, claimed = [tmp_path / "a.lock", tmp_path / "b.lock"], []

    def third():
        with first_free(locks, poll_seconds=0.01) as index:
            claimed.append(index)

    waiter = threading.Thread(target=third)
    with first_free(locks) as first:
        with first_free(locks) as second:
            waiter.start()
            waiter.join(0.2)
            assert (first, second, claimed) == (0, 1, [])
        waiter.join(10)
    assert claimed == [1]


def test_cuda_is_chosen_where_present():
    pytest.importorskip("platformdirs")
    with claim_device() as device:
        assert device.type == ("cuda" if torch.cuda.is_available() else "cpu")


@pytest.mark.parametrize(
    ("features", "dtype"),
    [
        ({"avx512_bf16": True}, torch.bfloat16),
        ({"amx_bf16": True}, torch.bfloat16),
        ({"avx512_f": True, "avx512_bf16": False}, torch.float32),
    ],
)
def test_bf16_only_where_the_processor_has_it(monkeypatch, features, dtype):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: features)
    assert compute_dtype(torch.device("cpu")) == dtype
    assert fastest_dtype(torch.device("cpu")) == dtype
    monkeypatch.setitem(features, "avx2", True)
    assert fastest_dtype(torch.device("cpu")) == torch.int8
    assert compute_dtype(torch.device("cpu")) == dtype
