"""The main job through the real command: a file in, a model, lists out."""

import csv
import io
import json
import urllib.request

import pytest

from tests import audience
from tests.processes import Installation


def write(path, records):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(records[0]))
        writer.writeheader()
        writer.writerows(
            {name: "|".join(v) if isinstance(v, list) else v for name, v in row.items()} for row in records
        )
    return path


def rows(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    shop = Installation(folder / "home")
    shop.run("ingest", "items", write(folder / "items.csv", audience.items()))
    shop.run("ingest", "events", write(folder / "events.csv", audience.events(80)))
    trained = shop.run("train")
    assert "is active, trained on 960 events" in trained.stdout
    assert "Labelling windows" in trained.stderr
    return shop


def test_the_command_prints_the_lists_that_the_api_serves(shop, tmp_path):
    users = write(tmp_path / "users.csv", [{"user_id": user} for user in ("fan-1", "a stranger", "fan-1")])
    printed = rows(shop.run("recommend", "--users", users, "--limit", 4, "--channel", "novels"))
    assert [(row["user_id"], int(row["rank"])) for row in printed] == [
        (user, rank) for user in ("fan-1", "a stranger") for rank in range(1, 5)
    ]
    assert {audience.theme_of(row["item_id"]) for row in printed[:4]} == {"sailing"}

    headers = {"Authorization": f"Bearer {shop.run('apikey', 'create', 'shop').stdout.strip()}"}
    with shop.serve("serve", "--workers", 1) as server:
        address = f"{server.url}/api/v1/recommendations/?user_id=fan-1&limit=4&channel=novels"
        served = json.load(urllib.request.urlopen(urllib.request.Request(address, headers=headers)))["results"]
        taken = shop.run("serve", "--port", server.url.rpartition(":")[2], check=False)
    assert [(one["item_id"], one["score"]) for one in served] == [
        (row["item_id"], float(row["score"])) for row in printed[:4]
    ]
    assert taken.returncode == 1
    assert "Cannot listen" in taken.stderr


def test_many_users_get_the_same_lists_in_the_same_order_from_several_processes(shop, tmp_path):
    names = ["fan-1", *(f"stranger {number}" for number in range(600)), "fan-2"]
    many, few = (
        rows(shop.run("recommend", "--users", write(tmp_path / "users.csv", [{"user_id": name} for name in asked])))
        for asked in (names, ["fan-1", "fan-2"])
    )
    assert [row["user_id"] for row in many[::10]] == names
    assert many[:10] + many[-10:] == few


def test_every_pair_gets_a_prediction_within_the_scale(shop, tmp_path):
    pairs = [("fan-0", "garden-1"), ("nobody", "garden-1"), ("fan-0", "nothing"), ("fan-0", "garden-1")]
    file = write(tmp_path / "pairs.csv", [{"user_id": user, "item_id": item} for user, item in pairs])
    printed = rows(shop.run("predict", file))
    assert [(row["user_id"], row["item_id"]) for row in printed] == pairs
    assert all(3 <= float(row["prediction"]) <= 5 for row in printed)


def test_evaluate_compares_the_served_lists_with_baselines_and_sources(shop):
    report = json.loads(shop.run("evaluate", "--json").stdout)
    methods = report["overall"]["methods"]
    assert report["split"] == "time"
    assert {"served", "popular", "trending", "ease", "text"} <= set(methods)
    assert set(methods["served"]) == {"ndcg", "precision", "recall", "f1", "coverage", "novelty"}
    assert all(one["low"] <= one["mean"] <= one["high"] for one in methods["served"].values())
    assert methods["served"]["ndcg"]["mean"] > 2 * methods["popular"]["ndcg"]["mean"]
    assert set(report["by_channel"]) == {"novels", "shopping"}
    assert sum(group["users"] for group in report["by_history"].values()) == report["overall"]["users"]
    assert 0 < report["ratings"]["methods"]["served"]["rmse"]["mean"] < 1


def test_reproduce_prints_our_figures_beside_the_claims(shop, tmp_path):
    printed = shop.run("reproduce", "clustering", "--plots", tmp_path).stdout
    assert "78.85" in printed
    assert "The paper's claims" in printed
    assert list(tmp_path.glob("*.png"))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("recommend --users missing.csv", "missing.csv"),
        ("recommend --users {file} --channel nowhere", "no channel"),
        ("predict {file}", "trained on ratings"),
        ("evaluate", "100 events"),
        ("worker", "REDIS_URL"),
        ("beat", "REDIS_URL"),
    ],
)
def test_a_failure_is_one_clear_line(tmp_path, command, cause):
    file = write(tmp_path / "pairs.csv", [{"user_id": "a", "item_id": "b"}])
    done = Installation(tmp_path / "home").run(*command.format(file=file).split(), check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_a_new_home_keeps_its_secrets_to_its_owner(shop):
    assert {(shop.home / name).stat().st_mode & 0o077 for name in (".", "secret_key", "recsite.sqlite3")} == {0}
