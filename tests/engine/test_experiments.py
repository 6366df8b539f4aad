import json
from dataclasses import replace

import numpy as np
import pytest

from recommender.engine.data import Kind
from recommender.engine.experiments import clustering, fusion, ranking
from recommender.engine.experiments.report import Claim, Report, Table, UnsuitableData
from tests.engine.tribes import dataset, ratings, tribes


def verdicts(report):
    assert all(path.read_bytes().startswith(b"\x89PNG") for path in report.plots)
    claims = json.loads(json.dumps(report.as_json(), allow_nan=False))["claims"]
    return {claim["statement"]: claim["holds"] for claim in claims}


def test_a_verdict_follows_from_the_figures():
    relations = ("at least", "at most", "above", "below")
    assert [Claim("", relation, 1, 1).holds for relation in relations] == [True, True, False, False]
    assert [Claim("", relation, 1, 2).holds for relation in relations] == [True, False, True, False]


def test_numpy_numbers_become_plain_json():
    report = Report("", [Table("", ["k", "error"], [[np.int32(10), np.float32(0.5)]])], [])
    assert json.loads(json.dumps(report.as_json()))["tables"][0]["rows"] == [[10, 0.5]]


def test_on_iris_rso_is_steady_but_the_papers_index_is_out_of_reach(tmp_path):
    found = verdicts(clustering.run(tmp_path))
    assert found["The SSE hardly varies between runs (deviation)"]
    assert not found["Calinski-Harabasz index"]


def test_the_fusion_papers_measures_on_a_worked_example():
    exam = fusion.Exam([], [], [np.array([5, 4, 1]), np.array([4.0])])
    # Of three items of interest two are recommended, along with one of no interest.
    expected = {"MAE": 5 / 4, "RMSE": (11 / 4) ** 0.5, "F1": 2 / 3, "RAC": (1 / 2 + 1) / 2}
    assert exam.scores(np.array([4, 3, 4, 4])) == pytest.approx(expected)


def test_the_ablation_finds_the_one_source_that_carries_the_signal(tmp_path):
    report = fusion.run(tribes("follows")[0], tmp_path)
    errors = {row[0]: row[2] for row in report.tables[-1].rows}
    assert errors["follows"] > 1.1 * max(errors["nothing"], errors["topics"], errors["attributes"])
    assert verdicts(report)["No fused model is worse than its plain twin (least fall of RMSE, %)"]
    assert len(report.plots) == 2


def test_collaborative_filtering_beats_popularity_where_people_keep_to_a_shelf(tmp_path):
    random = np.random.default_rng(0)
    users = random.integers(200, size=2400)
    bought = ratings(users, users % 8 * 20 + random.integers(20, size=len(users)), np.full(len(users), np.nan))
    events = replace(bought, kinds=np.full_like(bought.kinds, Kind.PURCHASE), times=60.0 * np.arange(len(users)))
    report = ranking.run(dataset(events, 200, 160), tmp_path)
    f1 = {row[0]: row[-1] for row in report.tables[0].rows}
    assert min(score for name, score in f1.items() if name != ranking.POPULAR) > 2 * f1[ranking.POPULAR]
    assert not verdicts(report)["Precision of all together, %"]


def test_data_that_cannot_carry_an_experiment_is_told_what_it_lacks(tmp_path):
    events = tribes("none")[0].events
    bare = dataset(ratings(events.users, events.items, events.values), 400, 40)
    with pytest.raises(UnsuitableData, match="no attributes, no text and no follows"):
        fusion.run(bare, tmp_path)
    for count in (0, 30):
        with pytest.raises(UnsuitableData, match=f"needs 500 ratings, and the data has {count}"):
            fusion.run(bare.keep(slice(count)), tmp_path)
        with pytest.raises(UnsuitableData, match="needs 20 users with a history"):
            ranking.run(bare.keep(slice(count)), tmp_path)
