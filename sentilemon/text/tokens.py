"""Cut a text into lower-case words, and find them again in it."""

import re
from collections.abc import Container, Iterable

from sentilemon.lexicon.keys import fold

# Splitting at the few marks is twice as fast as matching the many words.
_MARK = re.compile(
    r"""(
    [^a-z0-9 ] (?<![\w\s\u0300-\u036f])
    (?: (?<=\w') (?:s|m|re|ve|d|ll) \b       # a clitic is a word
      | (?<=[:;]) -? [()] (?!\w)             # and so is a smiley
      | (?! (?<=n') t\b | (?<=\w-) \w | (?<=\d[.,:]) \d )  # don't, well-made and 4.5 stay whole
    ))""",
    re.VERBOSE,
)
# Each character gives exactly one, so that offsets hold. The dotted capital I would give two in lower case.
_PLAIN = {code: fold(chr(code)) for code in range(0xC0, 0x250) if len(fold(chr(code))) == 1}
_PLAIN |= str.maketrans("\u2018\u2019\u02bc\xb4\u201c\u201d\ufeff\u200b\ufe0f", "''''     ")


def _lowered(text: str) -> str:
    return (text if text.isascii() else text.translate(_PLAIN)).lower()


def tokenize(text: str, compounds: Container[str] = ()) -> list[str]:
    """The words and marks of `text`, less its double quotes. A hyphenated word is split unless in `compounds`."""
    words = " ".join(_MARK.split(_lowered(text).replace('"', " "))).split()
    if "-" in text:
        return [part for word in words for part in (_parts(word) if "-" in word and word not in compounds else (word,))]
    return words


def _parts(word: str) -> list[str]:
    return word.split("-") if word[0].isalnum() else [word]


def starts(text: str, words: Iterable[str]) -> list[int]:
    """Where each of the words that `tokenize` gave begins, in code points. It ends `len(word)` later."""
    find = _lowered(text).find
    found = []
    position = 0
    for word in words:
        position = find(word, position)
        found.append(position)
        position += len(word)
    return found
