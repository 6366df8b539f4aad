"""Text as plain terms, the same for any letter case or accent. Search and text similarity share it."""

import re
import unicodedata

_UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0002fa1f"  # kana and Chinese characters
_RUN = re.compile(f"([{_UNSPACED}]+)|((?:[^\\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e])+)")
_ACCENTS = re.compile("[\u0300-\u036f'’]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i", "þ": "th"})
LONGEST_TERM = 60


def fold(text: str) -> str:
    """Lower case, with no accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "")
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", plain).translate(_PLAIN_LETTERS)


def terms(text: str) -> list[str]:
    """The words of `text`. Scripts without spaces give each character with the next one, and the last alone."""
    found: list[str] = []
    for unspaced, word in _RUN.findall(fold(text)):
        if word:
            found.append(word[:LONGEST_TERM])
        else:
            found.extend(unspaced[start : start + 2] for start in range(len(unspaced)))
    return found
