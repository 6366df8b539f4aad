import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

BOOKS = {
    "miserables": {"title": "Les Misérables", "creator": "Victor Hugo"},
    "chamber": {"title": "红楼梦", "description": "清代长篇小说"},
    "sea": {"title": "The Sea"},
    "seasons": {"title": "Seasons of the Year"},
    "whale": {"title": "Moby-Dick", "description": "A whale, a ship and the sea.", "categories": ["Adventure"]},
    "alice": {"title": "Alice’s Straße"},
}


@pytest.fixture
def shelf(empty):
    empty.post("items", *({"item_id": name, "channel": "novels", **fields} for name, fields in BOOKS.items()))
    return empty


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("MISERABLES", ["miserables"]),
        ("misér", ["miserables"]),
        ("hugo les", ["miserables"]),
        ("hugo whale", []),
        ("红楼", ["chamber"]),
        ("楼梦", ["chamber"]),
        ("梦", ["chamber"]),
        ("长篇", ["chamber"]),
        ("红梦", []),
        ("alice's strasse", ["alice"]),
        ("moby dick", ["whale"]),
        ("advent", ["whale"]),
        ("sea", ["sea", "seasons", "whale"]),
        ('" OR * NEAR(', []),
        ("sea' & !:*", ["sea", "seasons", "whale"]),
        ("", []),
    ],
)
def test_finds_by_prefix_in_any_case_accent_or_script(shelf, words, found):
    assert shelf.ids("search", q=words) == found


def test_pages_through_all_matches(shelf):
    first = shelf.get("search", q="sea", limit=2)
    last = shelf.get("search", q="sea", limit=2, cursor=first["next_cursor"])
    assert ([result["item_id"] for result in last["results"]], last["next_cursor"]) == (["whale"], None)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=30))
def test_an_item_is_found_by_its_own_title(shelf, text):
    shelf.post("items", {"item_id": "odd", "channel": "shopping", "title": f"odd {text}"})
    assert shelf.ids("search", q=f"odd {text}", channel="shopping") == ["odd"]
