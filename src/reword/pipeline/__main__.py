"""`python -m reword.pipeline COMMAND [ARGUMENT...]`: what DVC runs for each stage."""

import atexit
import gc
import importlib
import logging
import os
import shutil
import sys
import time
from pathlib import Path

from tqdm.contrib.logging import logging_redirect_tqdm

from reword.errors import LeftOut, RewordError
from reword.pipeline.fingerprint import outdated
from reword.pipeline.provenance import PACKAGE
from reword.pipeline.stage import Stage

log = logging.getLogger("reword")


def main(command: str, *arguments: str) -> None:
    name = os.environ.get("DVC_STAGE") or sys.exit("Run this stage with `dvc repro` or snakemake.")
    stage = Stage(name)
    _log_to(Path("logs", f"{name}.log"))
    threads = _limit_threads(stage.threads)
    started = time.monotonic()
    with logging_redirect_tqdm([log]):
        log.info("%s started on %d thread%s.", name, threads, "s" * (threads > 1))
        try:
            _require_fingerprinted_code(stage)
            _run(stage, command, arguments)
            # DVC records inputs as it finds them afterwards, and would call this output fresh.
            if changes := stage.changes():
                raise RewordError(f"{', '.join(changes)} changed while it ran. Run it again.")
        except RewordError as error:
            log.error("%s failed: %s", name, error)
            sys.exit(1)
        except Exception:
            log.exception("%s failed.", name)
            sys.exit(1)
        shutil.rmtree(stage.scratch, ignore_errors=True)
        log.info("%s finished in %.0f s.", name, time.monotonic() - started)


def _run(stage: Stage, command: str, arguments: tuple[str, ...]) -> None:
    try:
        stage.require_inputs()
        # Imported only now, because libraries read their thread count as they load.
        importlib.import_module(f"reword.pipeline.stages.{command}").run(stage, *arguments)
    except LeftOut as reason:
        log.warning("%s is left out. %s", stage.name, reason)
        stage.leave_out(str(reason))


def _require_fingerprinted_code(stage: Stage) -> None:
    if outdated(Path()).intersection(stage.inputs("code")):
        raise RewordError(
            "its code has changed since the `code` stage ran. Run the pipeline again; if this "
            f"returns, set `code: {PACKAGE}` in params.yaml."
        )


def _log_to(path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    for handler in (logging.StreamHandler(), logging.FileHandler(path, encoding="utf-8")):
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")


def _limit_threads(declared: int) -> int:
    """Take the stage's own count, or fewer if Snakemake or the machine allows fewer."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    threads = min(declared, int(os.environ.get("OMP_NUM_THREADS") or declared), cores or 1)
    for library in ("OMP", "MKL", "OPENBLAS", "RAYON"):
        os.environ[f"{library}_NUM_THREADS"] = str(threads)
    os.environ["TF_NUM_INTRAOP_THREADS"] = str(threads)
    return threads


if __name__ == "__main__":
    # Loading torch and transformers makes millions of objects. Scanning them as they come, and
    # freeing them one by one at the end, would cost every stage three seconds.
    gc.set_threshold(100_000)
    main(*sys.argv[1:])
    atexit._run_exitfuncs()
    sys.stdout.flush()
    os._exit(0)
