"""The device, seed and checkpoint folder of a stage that uses torch."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from reword.device import claim_device, describe
from reword.pipeline.stage import Stage
from reword.training.loop import Job

log = logging.getLogger(__name__)


@contextmanager
def job_for(stage: Stage) -> Iterator[Job]:
    with claim_device() as device:
        log.info("Device: %s.", describe(device))
        yield Job(stage.name, stage.setting("seed", int), device, stage.scratch)
