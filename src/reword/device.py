"""Where torch computes, and in what precision."""

import ctypes
import itertools
import logging
import platform
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch
from filelock import FileLock, Timeout

log = logging.getLogger(__name__)


@contextmanager
def claim_device() -> Iterator[torch.device]:
    """Hold a CUDA card that no other reword process holds, or use the CPU if there is none."""
    tune_cpu()
    if not torch.cuda.is_available():
        yield torch.device("cpu")
        return
    from platformdirs import user_cache_path

    # Cards are told apart by UUID, since CUDA_VISIBLE_DEVICES renumbers them in each process.
    cards = [torch.cuda.get_device_properties(i).uuid for i in range(torch.cuda.device_count())]
    folder = user_cache_path("reword", ensure_exists=True)
    with first_free([folder / f"gpu-{card}.lock" for card in cards]) as index:
        torch.cuda.set_device(index)
        yield torch.device("cuda", index)


def tune_cpu() -> None:
    # A confident softmax is full of subnormal numbers, which slow a CPU's products manyfold.
    torch.set_flush_denormal(True)
    if platform.libc_ver()[0] == "glibc":
        # Or glibc hands each large tensor back to the system, to fault it in again.
        trim_threshold, mmap_max = -1, -4  # from malloc.h
        libc = ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 2**30)
        libc.mallopt(mmap_max, 0)


@contextmanager
def first_free(locks: Sequence[Path], poll_seconds: float = 1.0) -> Iterator[int]:
    """Hold the first of `locks` to come free. The system releases it if the process dies."""
    for attempt in itertools.count():
        for index, path in enumerate(locks):
            try:
                held = FileLock(path).acquire(blocking=False)
            except Timeout:
                continue
            with held:
                yield index
            return
        if attempt == 0:
            log.info("Every GPU is in use by another stage; waiting for one.")
        time.sleep(poll_seconds)


def compute_dtype(device: torch.device) -> torch.dtype:
    """bf16 where the hardware has instructions for it; emulated, it is slower than fp32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        features = torch.cpu.get_capabilities()
        native = bool(features.get("avx512_bf16") or features.get("amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def fastest_dtype(device: torch.device) -> torch.dtype:
    """For the scorers that teach and validate. No reported score is computed in 8 bits."""
    if device.type == "cpu" and torch.cpu.get_capabilities().get("avx2"):
        return torch.int8
    return compute_dtype(device)


def mixed_precision(device: torch.device) -> torch.autocast:
    return torch.autocast(
        device.type, torch.bfloat16, enabled=compute_dtype(device) == torch.bfloat16
    )


def describe(device: torch.device) -> str:
    precision = "bf16" if compute_dtype(device) == torch.bfloat16 else "fp32"
    if device.type == "cuda":
        return f"{torch.cuda.get_device_name(device)}, {precision}"
    name = torch.cpu.get_capabilities().get("cpu_name") or "CPU"
    threads = torch.get_num_threads()
    return f"{name}, {threads} thread{'s' * (threads > 1)}, {precision}"
