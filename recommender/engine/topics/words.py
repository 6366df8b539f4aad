"""English and Chinese text as content words: tokens, stop words, parts of speech and lemmas.

Training reads the same texts for many subsets of the events, so both readings of a text are remembered.
"""

import re
from array import array
from functools import cache, lru_cache
from zlib import crc32

from ..data import Item

Text = str | Item  # a review, or what the catalogue says of an item

LONGEST_TEXT = 600  # characters that are read
_HAN = "\u3400-\u4dbf\u4e00-\u9fff"
_CHINESE = re.compile(f"[{_HAN}]+")
_WORD = re.compile(f"[^\\W\\d_{_HAN}]+(?:'[a-z]+)?")
_MARKUP = re.compile(r"<[^<>]*>|&#?\w+;|https?://\S+")
_ENGLISH_CONTENT = ("NN", "JJ")  # nouns and adjectives
_CHINESE_CONTENT = ("n", "a", "vn")  # the same, and verbs used as nouns
_FILLERS = (
    "good great nice best better bad just really thing things lot lots way like use used using does did got make "
    "东西 时候 感觉 不错 有点 问题 地方 大家"
)


@cache
def stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return ENGLISH_STOP_WORDS | frozenset(_FILLERS.split())


def tokens(text: Text) -> list[str]:
    """The words of a text that are no stop words, as they are spelled there."""
    plain = _plain(text)
    words = _WORD.findall(plain)
    for run in _CHINESE.findall(plain):
        import rjieba

        words += rjieba.cut(run)
    return [word for word in words if _telling(word)]


def fingerprint(token: str) -> int:
    return crc32(token.encode())


@lru_cache(maxsize=400_000)
def fingerprints(text: Text) -> bytes:
    """The tokens as uint32 numbers, which take far less memory than strings."""
    return array("I", map(fingerprint, tokens(text))).tobytes()


@lru_cache(maxsize=20_000)
def content_words(text: Text) -> frozenset[tuple[str, str]]:
    """The tokens that are nouns or adjectives, each with its lemma."""
    plain, found = _plain(text), set()
    if words := _WORD.findall(plain):
        from textblob.en import parser

        tagged = parser.find_tags(words)
        found |= {(word, _lemma(word)) for word, tag in tagged if tag.startswith(_ENGLISH_CONTENT) and _telling(word)}
    for run in _CHINESE.findall(plain):
        import rjieba

        found |= {(word, word) for word, tag in rjieba.tag(run) if tag.startswith(_CHINESE_CONTENT) and _telling(word)}
    return frozenset(found)


def _plain(text: Text) -> str:
    if isinstance(text, Item):
        text = " ".join((text.title, *text.categories, text.description[:LONGEST_TEXT]))
    return _MARKUP.sub(" ", text[:LONGEST_TEXT]).lower().replace("’", "'")


def _telling(word: str) -> bool:
    return len(word) > (2 if word.isascii() else 1) and "'" not in word and word not in stop_words()


@lru_cache(maxsize=50_000)
def _lemma(word: str) -> str:
    import simplemma

    return simplemma.lemmatize(word, lang="en").lower()
