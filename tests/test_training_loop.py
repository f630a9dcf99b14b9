import itertools
from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from reword.errors import RewordError
from reword.training.batches import batch_indices
from reword.training.loop import Schedule, train

SCHEDULE = Schedule(
    epochs=4,
    steps_per_epoch=5,
    batch_size=4,
    learning_rate=0.05,
    decay_learning_rate=True,
    clip_norm=2,
)


@pytest.fixture(autouse=True)
def instant_saves(monkeypatch):
    """The wait between checkpoints grows with the time that one takes, so stop the clock."""
    monkeypatch.setattr("reword.training.loop.time", SimpleNamespace(monotonic=lambda: 0.0))


class Killed(Exception):
    pass


def fit(job, kill_at=None, nan_at=None, validate=None):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(3, 8), nn.Dropout(0.3), nn.Linear(8, 1)).to(job.device)
    inputs = torch.randn(14, 3).to(job.device)
    steps = []

    def error(rows):
        return (model(rows)[:, 0] - rows.sum(1)).square().mean()

    def objective(batch):
        steps.append(round(batch.done * 20))
        if steps[-1] == kill_at:
            raise Killed
        return error(inputs[batch.indices]) * (torch.nan if steps[-1] == nan_at else 1), {}

    def measure():
        return {"score": validate(model) if validate else -error(inputs).item()}

    progress = train(model, torch.ones(14), objective, measure, SCHEDULE, job, "score")
    return model, progress, steps


@pytest.mark.parametrize("kill_at", [1, 5, 13, 19])
def test_a_resumed_training_equals_an_unbroken_one(job, kill_at):
    unbroken, expected, _ = fit(replace(job, checkpoint_seconds=1e9))
    assert expected.history[-1]["score"] > expected.history[0]["score"]
    job = replace(job, checkpoint_seconds=0)
    with pytest.raises(Killed):
        fit(job, kill_at)
    resumed, progress, steps = fit(job)
    assert steps == list(range(kill_at, 20))
    assert progress.history == expected.history
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict(), rtol=0, atol=0)
    torch.testing.assert_close(progress.best_weights, expected.best_weights, rtol=0, atol=0)


def test_the_best_epoch_is_kept(job):
    scores, seen = iter([0.1, 0.7, 0.7, 0.2]), []

    def validate(model):
        seen.append(model[0].weight.cpu().clone())
        return next(scores)

    _, progress, _ = fit(job, validate=validate)
    assert [progress.best_weights["0.weight"].equal(w) for w in seen] == [False, True, False, False]


def test_divergence_stops_training_and_keeps_the_last_good_checkpoint(job):
    job = replace(job, checkpoint_seconds=0)
    with pytest.raises(RewordError, match="diverged in epoch 2"):
        fit(job, nan_at=7)
    model, _, steps = fit(job)
    assert steps[0] == 7
    assert all(weight.isfinite().all() for weight in model.parameters())


@given(st.lists(st.integers(1, 9), min_size=1, max_size=99), st.integers(1, 9), st.integers(0, 40))
def test_batches_cover_each_pass_and_can_start_anywhere(lengths, batch_size, start):
    def take(count, start=0):
        batches = batch_indices(torch.tensor(lengths), batch_size, seed=3, start=start)
        return [batch.tolist() for batch in itertools.islice(batches, count)]

    one_pass = take(-(-len(lengths) // batch_size))
    assert sorted(itertools.chain(*one_pass)) == list(range(len(lengths)))
    assert take(5, start) == take(start + 5)[start:]


@pytest.mark.parametrize(("amount", "steps"), [(1, 1), (1.0, 10), (0.3, 3), (0.01, 1), (None, 10)])
def test_an_epoch_is_a_count_of_updates_or_a_share_of_a_pass(job, amount, steps):
    model = torch.nn.Linear(1, 1)
    schedule = replace(SCHEDULE, epochs=1, steps_per_epoch=amount, batch_size=2)
    progress = train(model, torch.ones(20), lambda _: (model.bias.sum(), {}), dict, schedule, job)
    assert progress.step == steps
