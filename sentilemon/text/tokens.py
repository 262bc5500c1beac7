"""Cut a text into lower-case words, and find them again in it."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache

from sentilemon.lexicon.keys import fold

# Splitting at the few marks is twice as fast as matching the many words.
_MARK = re.compile(
    r"""(
    [^a-z0-9 ] (?<![\w\s])
    (?: (?<=') (?:s|m|re|ve|d|ll) \b                       # a clitic is a word,
      | (?<=[:;]) -? [()] (?!\w)                           # and so is a smiley
      | (?! (?<=n') t\b | (?<=\w-) \w | (?<=\d[.,:]) \d )  # don't, well-made and 4.5 stay whole
    ))""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"(?<!\S)\S*?(?:://|@\w)\S*(?<![.,!?])")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_TYPOGRAPHY = {"\u2018": "'", "\u2019": "'", "\xb4": "'", "\u201c": " ", "\u201d": " ", "\u200b": " ", "\ufe0f": ""}


@lru_cache(4096)
def _plain(character: str) -> str:
    """A letter without accent, ligature or full width. Soft hyphens and other invisible marks go."""
    kind = unicodedata.category(character)
    if character in _TYPOGRAPHY or kind == "Cf":
        return _TYPOGRAPHY.get(character, "")
    return fold(character) if kind[0] in "LM" or "\uff01" <= character <= "\uff5e" else character.lower()


def _lowered(text: str) -> str:
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _plain(found[0]), text)
    if "@" in text or "://" in text:
        text = _ADDRESS.sub(lambda found: "0" * len(found[0]), text)
    return text.lower()


def tokenize(text: str, compounds: Container[str] = ()) -> list[str]:
    """The words and marks of `text`, less its double quotes. A hyphenated word is split unless in `compounds`."""
    words = " ".join(_MARK.split(_lowered(text).replace('"', " "))).split()
    if "-" in text:
        parts = [
            word.replace("-", " ") if "-" in word and word not in compounds and word[0].isalnum() else word
            for word in words
        ]
        return " ".join(parts).split()
    return words


def offsets(text: str, words: Iterable[str]) -> tuple[list[int], list[int]]:
    """Where the words that `tokenize` gave start, and where they end, in code points."""
    find = _lowered(text).find
    starts, ends = [], []
    position = 0
    for word in words:
        position = find(word, position)
        starts.append(position)
        position += len(word)
        ends.append(position)
    if text.isascii():
        return starts, ends
    origins = [place for place, character in enumerate(text) for _ in _plain(character)] + [len(text)]
    return [origins[start] for start in starts], [max(origins[end], origins[end - 1] + 1) for end in ends]
