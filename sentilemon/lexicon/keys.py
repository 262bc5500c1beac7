"""The key under which a term is indexed and looked up."""

import unicodedata

_PERSON_SLOTS = "one's someone's somebody's my your his her its our their someone somebody me you him us them"
_REFLEXIVES = "oneself myself yourself himself herself itself ourselves yourselves themselves"
# Possessives and objects share a slot because "her" is both.
_SLOTS = dict.fromkeys(_PERSON_SLOTS.split(), "one's") | dict.fromkeys(_REFLEXIVES.split(), "oneself")
_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")


def fold(text: str) -> str:
    """`text` without case, accents, curly apostrophes or underscores."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES))
        # Only Latin, Greek and Cyrillic accents go: other scripts spell with their combining marks.
        text = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
        text = text.encode(errors="replace").decode()  # SQLite refuses lone surrogates
    return text.casefold().replace("_", " ")


def lookup_key(term: str) -> str:
    words = fold(term).split()
    if len(words) == 1:
        return words[0]
    return " ".join([_SLOTS.get(word, word) for word in words])
