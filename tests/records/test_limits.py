"""Small files that would unpack or nest without end."""

import gzip
import io
import json
import zipfile

import pyarrow as pa
import pytest
from pyarrow import parquet

from recommender.errors import InvalidInput
from recommender.ingest import feeds, limits
from recommender.models import Profile
from tests.records.test_formats import FORMATS


def swollen_workbook():
    saved = io.BytesIO(FORMATS["xlsx"])
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet2.xml", b" " * 2**23)
    return saved.getvalue()


def as_parquet(column):
    saved = io.BytesIO()
    parquet.write_table(pa.table({"user_id": column}), saved, compression="zstd", store_schema=False)
    return saved.getvalue()


SWOLLEN = {
    "gzipped text": lambda: gzip.compress(b"user_id\n" + b"a\n" * 2**22),
    "gzipped workbook": lambda: gzip.compress(b"PK\x03\x04" + bytes(2**23)),
    "workbook": swollen_workbook,
    "parquet of many rows": lambda: as_parquet(pa.repeat(7, 2**21)),
    "parquet of one long text": lambda: as_parquet(pa.DictionaryArray.from_arrays([0] * 900, ["a" * 9000])),
}


@pytest.mark.parametrize("form", SWOLLEN)
def test_a_file_that_unpacks_to_far_more_than_its_size_is_refused(ingest, monkeypatch, form):
    monkeypatch.setattr(limits, "ALWAYS_ALLOWED", 2**20)
    with pytest.raises(InvalidInput, match="unpacks to more than 200 times its size"):
        ingest("users", SWOLLEN[form]())
    assert not Profile.objects.exists()


def test_only_packed_files_have_a_largest_size(ingest, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_UNPACKED", 5)
    assert ingest("users", "user_id\nann\n").added == 1
    with pytest.raises(InvalidInput, match=r"unpacks to more than \d+ GB"):
        ingest("users", gzip.compress(b"user_id\nann\n"))


def test_client_data_cannot_nest_too_deep_to_be_served(ingest):
    def nested(depth):
        return json.dumps([{"user_id": "ann", "client_data": json.loads('{"a":' * depth + "1" + "}" * depth)}])

    assert ingest("users", nested(16)).added == 1
    with pytest.raises(InvalidInput, match="client_data: It is nested more than 16 deep"):
        ingest("users", nested(17))


@pytest.mark.parametrize(
    ("markup", "text"), [("Tea " + "<a " * 30_000, "Tea"), ("1 < 2 at AT&T", "1 < 2 at AT&T")], ids=["open", "bare"]
)
def test_an_entry_with_broken_markup_keeps_its_words(markup, text):
    feed = f'<rss version="2.0"><channel><item><description><![CDATA[{markup}]]></description></item></channel></rss>'
    [entry] = feeds.read(feed.encode(), "https://feeds.test/", "application/xml")[1]
    assert entry.fields["description"] == text
