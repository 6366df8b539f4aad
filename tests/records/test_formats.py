import gzip
import io
import json
from datetime import datetime

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from recommender.errors import InvalidInput
from recommender.models import Item, Profile
from recommender.services.records import Counts, store

HEADER = ["userId", "movie_id", "Rating", "Date", "Review"]
ROWS = [[17850, "007", 4.125, datetime(2021, 1, 29, 7, 1), "Très bien"], [12, "书 1", 3.0, None, None]]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
STORED = "17850,007,rating,4.125,2021-01-29T07:01:00Z,Très bien,,\n12,书 1,rating,3,,,,\n"


def as_json(value, **options):
    return json.dumps(value, default=str, ensure_ascii=False, **options)


def workbook(change=lambda book: None, **sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(saved)
    return saved.getvalue()


def as_parquet(records, **types):
    table, saved = pa.Table.from_pylist(records), io.BytesIO()
    parquet.write_table(table.cast(pa.schema((f.name, types.get(f.name, f.type)) for f in table.schema)), saved)
    return saved.getvalue()


FORMATS = {
    "json": as_json(RECORDS).encode(),
    "json from windows": as_json(RECORDS, indent=2).replace("\n", "\r\n").encode("utf-16"),
    "json in an envelope": as_json({"count": 2, "tags": [], "data": RECORDS, "next": None}, indent=1).encode(),
    "json with pandas' gaps": as_json(RECORDS).replace("null", "NaN").encode(),
    "json objects end to end": "\n".join(as_json(record, indent=2) for record in RECORDS).encode(),
    "json nested": as_json([{"user": {"id": one["userId"]}} | dict(list(one.items())[1:]) for one in RECORDS]).encode(),
    "json lines": "\n\n".join(map(as_json, RECORDS)).encode("utf-8-sig"),
    "xlsx": workbook(Sheet=[HEADER, *ROWS]),
    "xlsx as people keep it": workbook(
        Notes=[["Read me"]], Data=[[None, "Ratings"], [], *([None, *row] for row in (HEADER, ROWS[0], [], ROWS[1]))]
    ),
    "parquet": as_parquet(RECORDS),
    "parquet from pandas": as_parquet(
        RECORDS, userId=pa.float64(), Rating=pa.float32(), Date=pa.timestamp("ns", "UTC")
    ),
    "csv from pandas": (
        f",{','.join(HEADER)}\n0,17850.0,007,4.125,2021-01-29 07:01,Très bien\n1,12.0,书 1,3.0,,\n"
    ).encode(),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzipped"])
@pytest.mark.parametrize("form", FORMATS)
def test_every_format_gives_the_same_records(ingest, exported, form, pack):
    assert ingest("events", pack(FORMATS[form])) == Counts(added=2)
    assert exported("events").partition("\n")[2] == STORED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FORMATS["json"][:-20], "Line 1 is not valid JSON"),
        (FORMATS["json lines"] + b'\n{"userId": 1', "Row 4: It is not JSON"),
        (b'[{"user_id": 1, "item_id": 2}, 3]', "Row 2: It is not an object"),
        (b'[{"user_id": 1, "item_id": [2, 3]}]', "Row 1, item_id: a list is not text"),
        (b'[{"user_id": 1, "item_id": 1e20}]', "too long to have kept its digits"),
        (as_json({"a": RECORDS, "b": RECORDS}), "records under both 'a' and 'b'"),
        (b"[" * 100_000, "too deep"),
        (b"// exported\n" + FORMATS["json"], "Line 1 is not valid JSON"),
        (b'[{"user_id": "' + b"x" * 2**22 + b'"}]', "a record is over 1 MB"),
        (FORMATS["xlsx"][:-40], "workbook is damaged"),
        (workbook(A=[HEADER, *ROWS], B=[HEADER, *ROWS]), "'A', 'B' could each be the table. Choose one with --sheet"),
        (workbook(A=[HEADER, *ROWS, ["Total", 2, 3.5]]), "Row 4: It looks like a row of totals"),
        (workbook(A=[["Title"], [], HEADER, [1, 2, 9]]), "Row 4, value"),
        (workbook(A=[HEADER, *ROWS, ["#REF!", 2, 3]]), "Row 4, user_id: .*#REF!"),
        (FORMATS["parquet"][:-9], "Parquet file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 70 else "",
)
def test_a_bad_file_of_any_format_names_the_cause_and_stores_nothing(ingest, content, cause):
    with pytest.raises(InvalidInput, match=cause):
        ingest("events", content)
    assert not Profile.objects.exists()


def test_a_sheet_can_be_chosen_and_keeps_the_zeros_that_it_shows(ingest, exported):
    def pad(book):
        book["New"]["A2"].number_format = "000"

    ingest("users", workbook(pad, Old=[["user_id"], [1]], New=[["user_id"], [7]]), sheet="new")
    assert exported("users", "user_id") == ["007"]


def test_a_json_list_on_one_line_can_be_longer_than_any_buffer(ingest):
    records = [{"user_id": number, "padding": "x" * 1000} for number in range(3000)]
    assert ingest("users", as_json(records)) == Counts(added=3000)


@pytest.mark.parametrize("save", [as_json, as_parquet])
def test_lists_and_objects_keep_their_shape(ingest, save):
    item = {"id": "a", "title": "Good Omens", "authors": ["Pratchett", "Gaiman"], "genres": ["a|b", "c"]}
    ingest("items", save([item | {"client_data": {"stock": 3}}]), channel="novels")
    stored = Item.objects.values_list("creator", "categories", "client_data").get()
    assert stored == ("Pratchett, Gaiman", ["a|b", "c"], {"stock": 3})


def test_an_export_keeps_client_data_and_ids_that_look_like_decimals(ingest, exported):
    store("users", [{"user_id": "7.0", "client_data": {"a": [1, {"b": None}], "=c": '"\n'}}])
    assert ingest("users", exported("users")) == Counts(skipped=1)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.text(st.characters(exclude_characters="\0", codec="utf-8"), min_size=1), st.sampled_from([as_json, as_parquet])
)
def test_any_id_survives_a_format_that_has_types(ingest, user_id, save):
    ingest("users", save([{"user_id": user_id}]))
    assert Profile.objects.filter(external_id=user_id).exists()
