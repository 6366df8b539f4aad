import gzip

import pytest

from recommender.errors import InvalidInput
from recommender.ingest.reader import read_columns
from recommender.models import Event, Item, Profile
from recommender.services.records import Counts, importing, store
from recommender.services.records.choices import Choices

CLEAN = "user_id,item_id,value,text\n007,a/b,4.5,Très bien\nZoë,7,3,\n"
STORED = "007,a/b,rating,4.5,,Très bien,,\nZoë,7,rating,3,,,,\n"


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setitem(importing.STEPS, "events", 200)


def views(count):
    return "".join(f"u{row},i{row % 7},\n" for row in range(count))


SAVED_AS = {
    "clean": CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "semicolons and decimal commas": "sep=;\n" + CLEAN.replace(",", ";").replace("4.5", "4,5"),
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r").rstrip(),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "padded": CLEAN.replace(",", " , "),
    "other names": CLEAN.replace("user_id,item_id,value,text", "Customer ID,movieId,Rating,REVIEW"),
    "title rows": 'Ratings by user\n"Exported, today",\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "empty cells left out": CLEAN.replace("3,\n", "3\n"),
    "two files joined": CLEAN + CLEAN,
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_records(ingest, exported, form):
    ingest("events", SAVED_AS[form])
    assert exported("events").partition("\n")[2] == STORED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "It is empty"),
        ("1,2,3\n", "needs a header row with user_id and item_id. Row 1 has '1', '2', '3'"),
        ("user_id,item_id,date,time\n", "'date' and 'time' could both be timestamp"),
        (CLEAN + "\nann,b,11,\n", "Row 5, value: A rating needs a value from 0.5 to 5, not 11"),
        (CLEAN + "ann,b,good,\n", "Row 4, value: 'good' is not a number"),
        (CLEAN + "ann, ,4,\n", "Row 4, item_id: It is required"),
        (CLEAN + "ann,b,4,so,so\n", "Row 4: It has 5 cells, and the header has 4"),
        (CLEAN + 'ann,b,4,"open\nbob,b,4,\n', "Row 4: Its quotes do not pair up"),
        (CLEAN + "ann,b,4,a\0\n", "Row 4, text: .* holds a NUL"),
        (CLEAN + "ann,b", "Row 4: .* cut short"),
        (CLEAN + "Total,2,7.5,\n", "Row 4: It looks like a row of totals"),
        (CLEAN + "x" * 2**21, "line longer than 1 MB"),
        ((CLEAN + "ann,b,4,\n" * 9000).encode() + b"Zo\xeb,b,4,\n", "not utf-8 text throughout"),
        (CLEAN + "ann,9.78014E+12,4,\n", "Row 4, item_id: .* a spreadsheet has rounded"),
        (gzip.compress(CLEAN.encode())[:-9], "gzip data is damaged or cut short"),
        (b"PK\x03\x04", "Save the table as CSV"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_bad_file_is_named_with_the_cause_and_stores_nothing(ingest, content, cause):
    with pytest.raises(InvalidInput, match=rf"events\.csv: .*{cause}"):
        ingest("events", content)
    assert not Profile.objects.exists()


def test_a_fault_after_several_steps_stores_nothing(ingest, small_steps):
    with pytest.raises(InvalidInput, match="Row 902, value"):
        ingest("events", f"user_id,item_id,value\n{views(900)}ann,b,9\n")
    assert not Profile.objects.exists()


def test_another_encoding_can_be_named(ingest, exported):
    content = "user_id,occupation\n1,小说家\n".encode("gb18030")
    with pytest.raises(InvalidInput, match="--encoding"):
        ingest("users", content)
    ingest("users", content, encoding="gb18030")
    assert exported("users", "occupation") == ["小说家"]


def test_ignored_columns_are_named(ingest):
    ingest("users", ",user_id,Zip,name\n0,ann,123,Ann\n")
    assert ingest.notes == ["Columns ignored: column 1, 'Zip', 'name'."]


def test_ids_are_opaque_and_keep_the_spaces_inside_their_quotes(ingest):
    ids = ["https://example.org/?a=1", "a/b", "a+b&c", "a b", "书 1", "007", "7", "7.0", "NA", "-5", "=x", "'a"]
    ingest("users", "\n".join(["user_id", *ids, " padded ", '" quoted "']))
    assert list(Profile.objects.order_by("pk").values_list("external_id", flat=True)) == [*ids, "padded", " quoted "]


@pytest.mark.parametrize(
    ("cells", "prices"),
    [
        (["1,234.5", "$3", "1,234"], [1234.5, 3, 1234]),
        (["1.234", "1.234,5", "1 234,50 €"], [1234, 1234.5, 1234.5]),
        (["1.234", "1e2", "N/A"], [1.234, 100, None]),
    ],
)
def test_the_other_numbers_of_a_file_settle_its_decimal_mark(ingest, cells, prices):
    ingest(
        "items", "id,name,price\n" + "".join(f'{row},T,"{cell}"\n' for row, cell in enumerate(cells)), channel="news"
    )
    assert list(Item.objects.order_by("pk").values_list("price", flat=True)) == prices


@pytest.mark.parametrize("cell", ["1,234", "1.234"])
def test_a_number_that_could_be_either_gets_a_message(ingest, cell):
    with pytest.raises(InvalidInput, match=r"Row 2, price: .* could be 1\.234 or 1234"):
        ingest("items", f"item_id;title;price\na;T;{cell}\n", channel="news")


def test_an_empty_cell_clears_a_field_and_a_missing_column_keeps_it(ingest):
    ingest("items", "item_id,title,creator,price,hidden\na,Emma,Austen,4,Yes\n", channel="novels")
    assert ingest("items", "item_id,title,price\na,,\n") == Counts(updated=1)
    stored = Item.objects.values_list("title", "channel", "creator", "price", "hidden").get()
    assert stored == ("Emma", "novels", "Austen", None, True)


@pytest.mark.parametrize(
    ("content", "field"), [("item_id,title\na,Emma\n", "channel"), ("item_id,title,channel\na,,news\n", "title")]
)
def test_a_new_item_needs_a_title_and_a_channel(ingest, content, field):
    with pytest.raises(InvalidInput, match=f"Row 2, {field}: It is required"):
        ingest("items", content)


def test_a_row_is_the_same_event_from_json_and_from_a_file(ingest):
    store("events", [{"user_id": 1, "item_id": "a", "value": 4, "timestamp": 1611903660.25}])
    content = "user_id,item_id,kind,value,timestamp,event_id\n1,a,Rating,4.0,2021-01-29 08:01:00.25+01:00,\n"
    assert ingest("events", content) == Counts(skipped=1)


def test_an_interrupted_import_is_rerun_to_the_same_result(ingest, exported, small_steps, tmp_path):
    content = f"user_id,item_id,value\nann,a,5\nann,a,3\n{views(900)}ann,a,5\n"
    (tmp_path / "first.csv").write_text(content)

    def interrupt(stage, done):
        if done > 0.6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        importing.run(tmp_path / "first.csv", Choices("events"), progress=interrupt)
    assert 0 < Event.objects.count() < 900
    ingest("events", content)
    assert exported("events", "value") == ["3", *[""] * 900, "5"]
    assert Event.objects.get(value__isnull=False, superseded=False).value == 5
    assert ingest("events", content) == Counts(skipped=903)


def test_named_columns_stream_through_the_same_reader(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("Pairs\nuserId;itemId;Date\n'=x;007;29.01.2121\n'=x;007;\n")
    assert list(read_columns(path, ["user_id"])) == [{"user_id": ["=x", "=x"]}]
    [pairs] = read_columns(path, ["user_id", "item_id", "timestamp"])
    assert (pairs["item_id"], pairs["timestamp"]) == (["007", "007"], [4767552000_000000, None])
    path.write_text("user_id,item_id\na,b\n")
    assert next(read_columns(path, ["user_id", "item_id", "timestamp"]))["timestamp"] == [None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("rows", [0, 9000], ids=["first", "far down"])
def test_an_accent_is_read_wherever_it_first_comes(tmp_path, encoding, rows):
    for name in [
        "Zoë",
        "Müller",
        "São",
        "it’s",
        "Gift card at €5",
        *["46 ℃ ㎡ №", "书 😀", "é" * 500] * (encoding != "cp1252"),
    ]:
        (tmp_path / "users").write_bytes(("user_id\n" + "customer\n" * rows + f"{name}\n").encode(encoding))
        assert next(read_columns(tmp_path / "users", ["user_id"]))["user_id"][-1] == name


def test_a_word_for_nothing_is_an_id_and_you_are_told(ingest):
    assert ingest("users", "user_id\nann\nNULL\n").added == 2
    assert ingest.notes == ["'NULL' in user_id is read as an id, not as an empty cell."]
