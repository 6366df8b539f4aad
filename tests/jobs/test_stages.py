"""Stages that meet only through stored files make the model that threads make in memory."""

from functools import partial

import pytest

from recommender.engine import model, storage
from recommender.engine.progress import silent
from recommender.engine.ratings import correction, trials
from tests import audience
from tests.deployment import assert_same_model
from tests.engine.tribes import tribes


def through_files(data, folder):
    """Each stage has its own copy of the data and its own plan, and a wave's stages run last to first."""
    storage.save(data, folder / "data")

    def result(plan, stage):
        return storage.load(folder / plan / stage)

    products = {}
    for name, plan in model.PLANS.items():
        for place, wave in enumerate(plan(data).waves):
            for stage in reversed(wave.stages):
                own = plan(storage.load(folder / "data")).waves[place]
                storage.save(own.run_one(stage, partial(result, name), silent), folder / name / stage)
        products[name] = plan(data).assemble(partial(result, name))
    return model.put_together(**products)


@pytest.mark.parametrize("kind", ["timed events", "reviewed ratings without times"])
def test_the_model_is_the_same_array_for_array(kind, tmp_path, monkeypatch):
    data = audience.dataset(160) if kind == "timed events" else tribes("text", users=60)[0]
    if kind != "timed events":  # as with more data: five folds, members beside the factorization, and trees
        monkeypatch.setattr(trials, "SMALL", 0)
        for limit in ("LEAST_FOR_MEMBERS", "LEAST_FOR_TREES", "LEAST_GAIN", "LEAST_T_SQUARED"):
            monkeypatch.setattr(correction, limit, 0)
    fitted, report = model.train(data)
    assert report["features"] if kind == "timed events" else fitted.ratings.members
    storage.save((fitted, report), tmp_path / "threads")
    storage.save(through_files(data, tmp_path), tmp_path / "files")
    assert_same_model(tmp_path / "threads", tmp_path / "files")
