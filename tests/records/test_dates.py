import pytest

from recommender.errors import InvalidInput


@pytest.fixture
def times(ingest, exported):
    def run(*cells, **options):
        rows = "".join(f'u{row},a,"{cell}"\n' for row, cell in enumerate(cells))
        ingest("events", f"user_id,item_id,timestamp\n{rows}", **options)
        return exported("events", "timestamp")

    return run


@pytest.mark.parametrize(
    "cell",
    [
        "29-01-2021 07:01",
        "29.01.2021, 7:01:00",
        "29.01.21 07:01",
        "1/29/2021 7:01 AM",
        "1/29/21 7:01",
        "2021/1/29 7:01",
        "2021年1月29日 07:01",
        "2021-01-29T07:01:00Z",
        "2021-01-29 02:01:00-05",
        "2021-01-29 07:01:00 UTC",
        "29 Jan 2021 07:01",
        "January 29, 2021 7:01 am",
        "Fri, 29 Jan 2021 07:01:00 GMT",
        "Fri Jan 29 2021 09:01:00 GMT+0200 (Eastern European Standard Time)",
        "20210129070100",
        "1611903660",
        "1611903660.0",
        "1611903660000",
        "1611903660000000",
        "1611903660000000000",
    ],
)
def test_every_spelling_gives_the_same_instant(times, cell):
    assert times(cell) == ["2021-01-29T07:01:00Z"]


@pytest.mark.parametrize(("last", "first"), [("29/01/2021", "2021-02-01"), ("01/29/2021", "2021-01-02")])
def test_one_date_far_down_settles_the_order_for_all(times, last, first):
    assert times(*["01/02/2021"] * 1500, last)[0] == f"{first}T00:00:00Z"


@pytest.mark.parametrize(
    ("cell", "date_format", "day"),
    [
        ("01/02/2021", "day-first", "2021-02-01"),
        ("01/02/2021", "month-first", "2021-01-02"),
        ("21-01-29", "year-first", "2021-01-29"),
        ("2021 032", "%Y %j", "2021-02-01"),
        ("44225", "spreadsheet", "2021-01-29"),
        ("20210129", "epoch", "1970-08-22"),
        ("20210129", None, "2021-01-29"),
        ("02/02/2021", None, "2021-02-02"),
        ("2021/02/01 1:00 PM", None, "2021-02-01"),
        ("12", None, "1970-01-01"),
    ],
)
def test_a_format_settles_what_the_file_cannot(times, cell, date_format, day):
    assert times(cell, date_format=date_format)[0].startswith(day)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (
            ["01/02/2021", "03/04/2021"],
            "Row 2, timestamp: '01/02/2021' could be day-first or month-first.*--date-format",
        ),
        (["29/01/2021", "01/29/2021"], "Row 3, timestamp: '01/29/2021' is not day-first"),
        (["21-01-29"], "could be day-first or year-first"),
        (["44225.29"], "spreadsheet's count of days"),
        (["2021-01-29 07:01 CST"], "time zone CST"),
        (["31/02/2021"], "is not a date"),
        (["29 Jan"], "is not a date"),
        (["Fri 01/02/2021"], "is not a date"),
        (["29.01.2021 07.01"], "is not a date"),
        (["2021-01-29 07.01"], "is not a date"),
        (["1.6119E+09"], "is not a date"),
        (["2921-01-29"], "in the future"),
    ],
)
def test_a_date_that_is_unclear_gets_a_message(times, cells, cause):
    with pytest.raises(InvalidInput, match=cause):
        times(*cells)


def test_a_year_alone_is_not_taken_for_seconds(ingest):
    with pytest.raises(InvalidInput, match="Row 2, published_at: '1815' could be a year"):
        ingest("items", "item_id,title,channel,published_at\na,Emma,novels,1815\n")


@pytest.mark.parametrize("date_format", ["dd/mm/yyyy", "%d/%m", "%Y%Y", "%Q"])
def test_a_format_that_cannot_work_is_refused(times, date_format):
    with pytest.raises(InvalidInput, match="--date-format takes"):
        times("01/02/2021", date_format=date_format)
