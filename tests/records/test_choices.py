import csv

import pytest

from recommender.errors import InvalidInput
from recommender.models import Event, Follow, Item, Profile
from recommender.services.records import Counts

FLAWED = "user_id,item_id,value\na,1,4\n,2,4\nb,3,good\nb,4,4\n=c,5,bad\nb,4,4\nd,6,1,2\nd,7,2\nd,8,3\ne"


def stored(exported, *columns):
    return list(zip(*(exported("events", column) for column in columns), strict=True))


@pytest.mark.parametrize(
    "mapping",
    [["user_id=Kunde", "item_id=artikel nr"], ["Kunde=user_id,Artikel-Nr=item_id"], ["user_id=2", "item_id=3"]],
)
def test_columns_can_be_mapped_by_name_or_number(ingest, exported, mapping):
    ingest("events", "Verkäufe\nuser;Kunde;Artikel-Nr\nclerk;ann;a\n", map=mapping, kind=["purchase"])
    assert stored(exported, "user_id", "item_id", "kind") == [("ann", "a", "purchase")]


def test_columns_can_be_joined_or_ignored(ingest, exported):
    ingest("events", "user,item,Date,Time,Rating\na,b,29.01.2021,7:01,99\n", map=["timestamp=Date+Time", "value="])
    assert stored(exported, "kind", "timestamp") == [("view", "2021-01-29T07:01:00Z")]


@pytest.mark.parametrize(
    ("content", "choices", "cause"),
    [
        ("a,b\n", {"map": ["user_id=c"]}, "no column 'c' to be user_id"),
        ("a,b\n", {"map": ["usr=a"]}, "'usr' is not a field"),
        ("1,2\n3,4\n", {"map": ["user_id=1", "item_id=2"]}, "looks like data, not a header"),
        ("1,2\n", {"columns": "user_id,item_id,value"}, "names 3 columns"),
        ("1,2\n", {"layout": "taobao"}, "does not have the taobao layout"),
        ("user,item,event\na,b,click\n", {}, "--kind 'click=view'"),
        ("user,item\n", {"kind": ["like"]}, "'like' is not one of"),
        ("user,item\n", {"rating_scale": "10"}, "the lowest and the highest"),
        ("user,item,rating\na,b,11\n", {"rating_scale": "1-10"}, "11 is not on the scale from 1 to 10"),
        ("user,item,qty\na,b,-1\n", {"kind": ["purchase"]}, "a return or a cancellation"),
    ],
)
def test_a_choice_that_does_not_fit_says_why(ingest, content, choices, cause):
    with pytest.raises(InvalidInput, match=cause):
        ingest("events", content, **choices)


@pytest.mark.parametrize(
    ("scale", "given", "values"),
    [("1-10", [1, 8, 10, 0], ["0.5", "4", "5", ""]), ("0-100", [0, 100], ["0.5", "5"]), ("1-5", [1, 3], ["1", "3"])],
)
def test_ratings_are_brought_to_our_scale(ingest, exported, scale, given, values):
    ingest("events", "user,item,rating\n" + "".join(f"a,i{one},{one}\n" for one in given), rating_scale=scale)
    assert exported("events", "value") == values


@pytest.mark.parametrize(
    ("content", "choices"),
    [
        ("1\t2\t4\t881250949\n", {"layout": "movielens"}),
        ("1::2::4::881250949\n", {"layout": "movielens"}),
        ("userId,movieId,rating,timestamp\n1,2,4.0,881250949\n", {"layout": "movielens"}),
        ('"1";"2";"8"\r\n', {"layout": "book-crossing"}),
        ("1 2  4 \n", {"columns": "user_id,item_id,value"}),
        ("Ratings\n1,2,4\n", {"columns": "user_id,item_id,value"}),
        ("user,item,score\n1,2,4\n", {"columns": "user_id,item_id,value"}),
    ],
)
def test_a_file_with_no_header_is_read_by_its_layout_or_named_columns(ingest, exported, content, choices):
    ingest("events", content, **choices)
    assert stored(exported, "user_id", "item_id", "kind", "value") == [("1", "2", "rating", "4")]


def test_taobao_s_words_become_kinds(ingest, exported):
    ingest("events", "".join(f"1,2,3,{word},1511544070\n" for word in ("pv", "fav", "cart", "buy")), layout="taobao")
    assert exported("events", "kind") == ["view", "favorite", "cart", "purchase"]


def test_movielens_films_and_users_load_in_both_of_their_forms(ingest):
    ingest(
        "items",
        f"1|Été (1995)|01-Jan-1995||http://example.org|0|1|0|1{'|0' * 15}\n".encode("latin-1"),
        layout="movielens",
    )
    ingest("items", "2::Up, Down (1999)::Drama|War\n", layout="movielens")
    assert list(Item.objects.order_by("pk").values_list("title", "channel", "categories")) == [
        ("Été (1995)", "movies", ["Action", "Animation"]),
        ("Up, Down (1999)", "movies", ["Drama", "War"]),
    ]
    ingest("users", "1|24|M|writer|00000\n", layout="movielens")
    ingest("users", "2::M::24::10::00000\n", layout="movielens")
    assert set(Profile.objects.values_list("age", "gender")) == {(24, "M")}


def test_follows_need_no_header_either(ingest):
    ingest("follows", "1 2 1\n2 1 1\n", columns="user_id,followee_id,trust")
    assert Follow.objects.count() == 2


def test_a_bad_row_stops_a_file_by_default_and_the_message_offers_to_skip_it(ingest):
    with pytest.raises(InvalidInput, match=r"Row \d.*--skip-bad-rows"):
        ingest("events", FLAWED)
    assert not Event.objects.exists()


def test_every_row_is_accounted_for_and_the_rejected_can_be_fixed_and_loaded(ingest, tmp_path):
    saved = tmp_path / "rejected.csv"
    ingest("events", FLAWED, skip_bad_rows=True, rejects=saved)
    assert ingest.report.summary == "4 added, 0 updated, 6 skipped (1 repeated, 5 rejected)"
    assert [reason.rows for reason in ingest.report.reasons] == [[4, 6], [3], [8], [11]]
    header, *rows = csv.reader(saved.read_text("utf-8-sig").splitlines())
    assert [(row[0], row[2]) for row in rows] == [("3", ""), ("4", "b"), ("6", "'=c"), ("8", "d"), ("11", "e")]
    assert rows[1][1] == "value: 'good' is not a number."
    assert ingest("events", f"{','.join(header)}\n6,fixed,'=c,5,2\n") == Counts(added=1)
    assert Profile.objects.filter(external_id="=c").exists()


def test_saving_the_rejects_never_overwrites_other_data(ingest, tmp_path):
    with pytest.raises(InvalidInput, match="holds other data"):
        ingest("events", FLAWED, skip_bad_rows=True, rejects=tmp_path / "events.csv")
    assert (tmp_path / "events.csv").read_text() == FLAWED


def test_a_broken_json_line_and_an_untitled_item_are_rejected_alone(ingest):
    lines = ['{"id": 1, "title": "A"}', '{"id": 2, "title": "B"}', '{"id": 3}', '{"id": 4, "ti']
    assert ingest("items", "\n".join(lines), channel="news", skip_bad_rows=True) == Counts(added=2)
    assert [reason.rows for reason in ingest.report.reasons] == [[3], [4]]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,1,3,2021-01-29\n" * 9 + "a,2,3,01/02/2021\n", "could be day-first or month-first"),
        ("".join(f"a,{number},{number},\n" for number in range(1, 9)), "Name its scale with --rating-scale"),
        ("a,1,3,\n,2,3,\n,3,3,\n", "2 of its 3 rows are bad"),
    ],
)
def test_a_file_that_is_wrong_as_a_whole_stores_nothing_even_when_skipping(ingest, rows, cause):
    with pytest.raises(InvalidInput, match=cause):
        ingest("events", f"user,item,rating,date\n{rows}", skip_bad_rows=True)
    assert not Event.objects.exists()


def test_a_dry_run_reports_the_same_and_stores_nothing(ingest):
    ingest("events", FLAWED, skip_bad_rows=True, dry_run=True)
    assert ingest.report.summary == "5 good, 5 rejected; nothing was stored"
    assert not Profile.objects.exists()


def test_a_missing_column_is_met_with_the_option_that_supplies_it(ingest):
    with pytest.raises(InvalidInput, match="--map title=COLUMN"):
        ingest("items", "sku,label\na,Lamp\n", channel="shopping")
    with pytest.raises(InvalidInput, match="Give one with --channel"):
        ingest("items", "sku,name\na,Lamp\n")
    ingest("events", "customer,sku\nann,a\n")
    assert "these are views" in ingest.notes[-1]
