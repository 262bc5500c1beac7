"""Cut a text into lower-case words, and find them again in it."""

import re
import unicodedata
from collections.abc import Container, Iterable, Set
from functools import lru_cache

from sentilemon.lexicon.model import fold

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
_UNUSUAL = re.compile("[^a-z ,.!]")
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


def can_be_symbol(spelling: str) -> bool:
    """Whether `tokenize_around` may keep a spelling whole. "D:" is more often a letter and a colon than a face."""
    return _lowered(spelling) == spelling.lower() and not (spelling[:-1].isalnum() and spelling[-1] in ":.")


def tokenize(text: str, compounds: Container[str] = ()) -> list[str]:
    """The words and marks of `text`, less its double quotes. A hyphenated word is split unless in `compounds`."""
    lowered = _lowered(text)
    if not _UNUSUAL.search(lowered):  # most sentences, in half the time
        return lowered.replace(",", " , ").replace(".", " . ").replace("!", " ! ").split()
    words = " ".join(_MARK.split(lowered.replace('"', " "))).split()
    if "-" not in text:
        return words
    parts = []
    for word in words:
        if "-" in word and word not in compounds and word[0].isalnum():
            parts += word.split("-")
        else:
            parts.append(word)
    return parts


def tokenize_around(text: str, compounds: Container[str], symbols: Set[str]) -> list[str]:
    """`tokenize`, but `symbols` such as ":D" and "w/o" stay as they are written where they stand between spaces."""
    return [word for chunk in text.split() for word in ([chunk] if chunk in symbols else tokenize(chunk, compounds))]


def offsets(text: str, words: Iterable[str]) -> tuple[list[int], list[int]]:
    """Where the words that `tokenize` gave start, and where they end, in code points."""
    lowered = _lowered(text)
    starts, ends = [], []
    position = 0
    for word in map(str.lower, words):
        position = lowered.find(word, position)
        starts.append(position)
        position += len(word)
        ends.append(position)
    if text.isascii() or not (origins := _origins(text)):
        return starts, ends
    return [origins[start] for start in starts], [max(origins[end], origins[end - 1] + 1) for end in ends]


def _origins(text: str) -> list[int]:
    """Where each character of the lowered text comes from, and where it ends. Empty if nothing has moved."""
    origins: list[int] = []
    done = 0
    for found in _NOT_ASCII.finditer(text):
        if (length := len(_plain(found[0]))) != 1:
            origins += *range(done, found.start()), *[found.start()] * length
            done = found.end()
    return [*origins, *range(done, len(text) + 1)] if done else []
