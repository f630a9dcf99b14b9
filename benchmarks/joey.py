"""The peer of supervised.py: Joey NMT's own trainer and beam search, in a process of their own."""

import json
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

VERSION = "2.3.0"


def measure(folder: Path, **job: Any) -> dict[str, float]:
    """`folder` holds `words.txt`, and `.src` and `.trg` files for `train` and `test`."""
    site = user_cache_path("reword") / f"joeynmt-{VERSION}"
    if not (site / "joeynmt").exists():
        # Apart from the project, and without its own torch, so that both sides use the same one.
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(site)]
        subprocess.check_call(
            [*install, "tensorboard", "subword-nmt", "plotly", "importlib_metadata"]
        )
        subprocess.check_call([*install, "--no-deps", f"joeynmt=={VERSION}"])
    command = [sys.executable, __file__, str(site), json.dumps(job)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"Joey NMT failed:\n{done.stderr[-3000:]}")
    rates: dict[str, float] = json.loads(done.stdout.splitlines()[-1])
    return rates


def _configuration(
    size: int, layers: int, dropout: float, batch: int, steps: int, beam: int, length: int
) -> dict[str, Any]:
    side = {"level": "word", "voc_file": "words.txt", "tokenizer_cfg": {"pretokenizer": "none"}}
    lstm = {"type": "recurrent", "rnn_type": "lstm", "hidden_size": size, "num_layers": layers}
    lstm |= {"dropout": dropout, "embeddings": {"embedding_dim": size, "dropout": 0.0}}
    return {
        "name": "peer",
        "model_dir": ".",
        "data": {
            "train": "train",
            "dev": "test",
            "dataset_type": "plain",
            **{name: side | {"lang": name} for name in ("src", "trg")},
        },
        "training": {
            "batch_size": batch,
            "updates": steps,
            "clip_grad_norm": 1.0,
            "scheduling": "warmupinversesquareroot",  # its others need an older torch
        },
        "testing": {"beam_size": beam, "min_output_length": length, "max_output_length": length},
        "model": {
            "tied_embeddings": True,
            "tied_softmax": True,
            "encoder": lstm | {"bidirectional": True, "hidden_size": size // 2},
            "decoder": lstm | {"attention": "luong", "init_hidden": "last", "input_feeding": True},
        },
    }


def _run(site: str, job: str) -> None:
    sys.path.append(site)
    from joeynmt import prediction
    from joeynmt.config import parse_global_args
    from joeynmt.training import TrainManager

    args = parse_global_args(_configuration(**json.loads(job)), rank=0, mode="train")
    model, train, test, _ = prediction.prepare(args, rank=0, mode="train")
    where = {"device": args.device, "n_gpu": args.n_gpu, "autocast": args.autocast}
    trainer = TrainManager(0, model, args.model_dir, train_args=args.train, **where)
    trainer._save_checkpoint = lambda *_: None  # it would count against so short a run
    # Its `predict` does not pass the least length on, and would stop after a word or two.
    prediction.search = partial(prediction.search, min_output_length=args.test.min_output_length)
    started = time.perf_counter()
    trainer.train_and_validate(train, test)
    trained = time.perf_counter()
    written = prediction.predict(model, test, args=args.test, **where)[3]
    assert {len(tokens) for tokens in written} == {args.test.max_output_length}
    rates = {
        "training": trainer.stats.total_tokens / (trained - started),
        "decoding": len(test) / (time.perf_counter() - trained),
    }
    print(json.dumps(rates))


if __name__ == "__main__":
    _run(*sys.argv[1:])
