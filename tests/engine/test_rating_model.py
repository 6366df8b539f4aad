import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from recommender.engine import storage
from recommender.engine.data import Item, Kind, Query
from recommender.engine.experiments import fitting
from recommender.engine.experiments.report import UnsuitableData
from recommender.engine.ratings.correction import choose_members, fit_correction
from recommender.engine.ratings.factorization import Factorization
from recommender.engine.ratings.model import RatingModel
from recommender.engine.ratings.tone import tones
from tests.engine.tribes import dataset, ratings, tribes

DAY = 86_400.0


def predict(model, query, items, time=np.nan):
    return model.predict(query, np.asarray(items, np.int32), np.full(len(items), time))


@pytest.fixture(scope="module")
def moody():
    """Each user rates in four sittings, and the mood of a sitting moves all of its ratings."""
    random = np.random.default_rng(0)
    users, sittings = np.repeat(np.arange(250), 40), np.tile(np.arange(40) // 10, 250)
    items = np.concatenate([random.permutation(80)[:40] for _ in range(250)])
    stars = 3 + random.normal(0, 0.8, (250, 4))[users, sittings] + random.normal(0, 0.4, 80)[items]
    events = replace(ratings(users, items, np.rint(stars).clip(1, 5)), times=1e9 + sittings * 200 * DAY + users * DAY)
    return RatingModel.fit(dataset(events[np.argsort(events.times, kind="stable")], 250, 80))


def test_data_without_ratings_has_no_model():
    views = replace(ratings([0], [0], [np.nan]), kinds=np.array([Kind.VIEW], np.int8))
    assert RatingModel.fit(dataset(views, 1, 1)) is None


def test_one_rating_is_a_start_and_has_nothing_to_report():
    model = RatingModel.fit(dataset(ratings([0], [0], [4]), 1, 2))
    assert predict(model, Query(), [0, 1]) == pytest.approx([4, 4], abs=0.7)
    assert (model.report["held_out"], model.report["model"]["rmse"]) == (0, None)


def test_the_report_is_plain_json_and_names_what_is_served(moody):
    report = json.loads(json.dumps(moody.report, allow_nan=False))
    assert (report["ratings"], report["held_out"]) == (10_000, 2000)
    assert report["served"] == ["factorization", *moody.members]
    assert {"fitting_svr", "als_mean", "imputation"} <= report["members"].keys() - moody.members.keys()
    assert report["model"]["rmse"] < report["baselines"]["biases"]["rmse"] < report["baselines"]["global mean"]["rmse"]


def test_the_correction_learns_from_ratings_of_the_same_sitting(moody):
    report = moody.report
    assert report["model"]["rmse"] < 0.7 * report["members"]["factorization"]["rmse"]
    assert report["model_without_times"]["rmse"] < 1.05 * report["members"]["factorization"]["rmse"]


def test_a_time_long_after_the_data_is_as_good_as_none(moody):
    events = ratings([0] * 4, range(4), [5, 5, 2, 2])
    query = Query(events.items, events.kinds, events.values, 1e9 + np.array([0, 0, 400, 400]) * DAY)
    assert np.array_equal(predict(moody, query, range(80), 2e9), predict(moody, query, range(80)))
    assert predict(moody, query, [9], query.times[0]) > predict(moody, query, [9], query.times[-1]) + 0.5


def test_a_very_long_history_and_many_items_are_answered(moody):
    events = ratings(np.zeros(10_000), np.arange(10_000)[::-1], np.full(10_000, 5))
    predicted = predict(moody, Query(events.items, events.kinds, events.values, events.times), range(600))
    assert predicted.shape == (600,) and predicted.min() > 4


def test_serving_imports_neither_scikit_learn_nor_lightgbm(moody, tmp_path):
    storage.save(moody, tmp_path / "model")
    program = (
        "import sys, pathlib, numpy; from recommender.engine import data, storage;"
        "storage.load(pathlib.Path(sys.argv[1])).predict(data.Query(), numpy.arange(3), numpy.zeros(3));"
        "print({'sklearn', 'lightgbm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path / "model"], text=True).strip() == "set()"


def test_progress_rises_to_one_and_can_cancel():
    data, shares = tribes("follows", users=40)[0], []
    RatingModel.fit(data, lambda stage, done: shares.append(done))
    assert shares == sorted(shares) and shares[-1] == 1

    def cancel(stage, done):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        RatingModel.fit(data, cancel)


@pytest.mark.parametrize("signal", ["follows", "attributes"])
def test_side_information_places_a_user_who_has_rated_nothing(signal):
    data, truth = tribes(signal)
    model = Factorization.fit(data)
    predicted = np.array([predict(model, data.query(user).keep(slice(0)), range(40)) for user in range(300, 400)])
    assert np.corrcoef(predicted.ravel(), truth[300:].ravel())[0, 1] > 0.6


def test_an_unrated_item_is_judged_by_its_creator():
    users, items = np.divmod(np.arange(600), 20)
    catalogue = [Item(creator=f"Author {item % 2}") for item in range(22)]
    model = Factorization.fit(dataset(ratings(users, items, 2 + 2 * (items % 2) + users % 2), 30, catalogue))
    poor, good = predict(model, Query(), [20, 21])
    assert good > poor + 1


def test_only_a_member_that_adds_something_is_chosen():
    core, extra, noise, unrelated = np.random.default_rng(0).normal(size=(4, 3000))
    candidates = {"same": core, "noisy": core + unrelated, "informed": core + extra, "twin": core + extra}
    assert choose_members(core[None], candidates, core + 0.3 * extra + noise) == ["informed"]


def test_trees_learn_what_a_line_cannot_and_noise_gets_no_correction():
    core, first, second, noise = np.random.default_rng(0).normal(size=(4, 12_000)).astype(np.float32)
    columns, users, bend = np.array([core, first, second]), np.arange(12_000) // 10, np.sign(first * second)
    correction, _ = fit_correction(columns, core + bend + noise, users)
    assert np.abs(correction.predict(columns) - core - bend).mean() < 0.4
    correction, _ = fit_correction(columns, core + noise, users)
    assert np.abs(correction.predict(columns) - core).mean() < 0.03


def test_a_complaint_under_five_stars_has_a_cool_tone():
    stars = np.tile([5, 5, 5, 1], 100)
    texts = ["works great" if value == 5 else "broke at once" for value in stars]
    texts[0] = "broke at once"
    rows, tone = tones(ratings(np.arange(400), np.zeros(400), stars, np.arange(400)), texts)
    assert len(rows) == 400 and tone[0] < -3 and np.abs(tone[1:]).max() < 0.2


def test_the_experiment_reports_each_predictor_against_k_and_adjusted(tmp_path):
    report = fitting.run(tribes("attributes", users=120)[0], tmp_path)
    against_k, adjusted, _ = json.loads(json.dumps(report.as_json(), allow_nan=False))["tables"]
    assert [row[0] for row in against_k["rows"]] == list(fitting.SIZES)
    assert [row[0] for row in adjusted["rows"]] == ["none", "network", "SVR"]
    assert adjusted["rows"][0][1:] == against_k["rows"][fitting.SIZES.index(80)][1:]
    user_mae, item_mae, fitting_mae = adjusted["rows"][0][1:4]
    claim = next(claim for claim in report.claims if "beats both on MAE" in claim.statement)
    assert (claim.paper, claim.ours) == (min(user_mae, item_mae), fitting_mae)
    assert report.plots[0].read_bytes().startswith(b"\x89PNG")


def test_the_experiment_says_when_ratings_are_too_few(tmp_path):
    with pytest.raises(UnsuitableData, match="at least 100 ratings"):
        fitting.run(dataset(ratings([0], [0], [4]), 1, 1), tmp_path)
