"""What an item says about itself, as a bag of weighted terms."""

from collections.abc import Callable, Sequence
from zlib import crc32

from ...data import Item
from ...tokens import fold, terms

Bag = dict[int, float]  # hashed terms, each with a weight
LONGEST_DESCRIPTION = 2000  # characters that are read


def creators(item: Item) -> list[str]:
    return [name for part in fold(item.creator).split(",") if (name := part.strip())]


def _bag(*fields: tuple[Sequence[str], float]) -> Bag:
    bag: Bag = {}
    for words, weight in fields:
        for word in words:
            term = crc32(word.encode())
            bag[term] = max(weight, bag.get(term, 0))
    return bag


def _categories(names: Sequence[str]) -> list[str]:
    return [f"in:{fold(name).strip()}" for name in names]


def all_text(item: Item) -> Bag:
    return _bag(
        (terms(item.title), 1.0),
        (terms(item.description[:LONGEST_DESCRIPTION]), 0.5),
        ([f"by:{name}" for name in creators(item)], 1.0),
        (_categories(item.categories), 1.5),
        (terms(" ".join(item.categories)), 0.5),
    )


def creators_alone(item: Item) -> Bag:
    names = creators(item)
    return _bag((names[:1], 1.0), (names[1:], 0.3))


def of_interest(phrase: str) -> tuple[Bag, Bag]:
    """As the name of a category, and as words."""
    return _bag((_categories([phrase]), 1)), _bag((terms(phrase), 1))


READERS: dict[str, Callable[[Item], Bag]] = {"all": all_text, "creators": creators_alone}
