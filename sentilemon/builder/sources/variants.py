"""Recognize the ways of writing one expression."""

import re

from sentilemon.lexicon.components import FUNCTION_WORDS
from sentilemon.lexicon.model import fold, lookup_key

_OBJECT_SLOTS = {"someone", "somebody", "something"}
_FINAL_PREPOSITIONS = {"at", "for", "from", "into", "of", "on", "to", "upon", "with"}
# After these a preposition makes another expression: "go back" and "go back on".
_NEED_NO_OBJECT = FUNCTION_WORDS | {"back", "good", "stuck"}
_RESPELLINGS = (
    (r"(?<=..)(?<!fl|sc|nt|ev|et)our(?=s?$)", "or"),  # favour, colours; not flour, scour, contour
    (r"(?<=[tb])re(?=s?$)", "er"),  # centre
    (r"(?<=fen)ce$", "se"),  # offence
    (r"(?<=...)ise$", "ize"),
    (r"dgement", "dgment"),
    (r"^mould", "mold"),
    (r"^plough", "plow"),
    (r"^arse$", "ass"),
    (r"^spilt$", "spilled"),
    (r"^round$", "around"),
    (r"^axe$", "ax"),
    (r"^practize$", "practice"),
    (r"^hookey$", "hooky"),
    (r"(?<=[cs]h)es$", ""),
    (r"(?<=..[^s'])s$", ""),  # pick someone's brains
)


def _words(lemma: str) -> list[str]:
    written = re.split(r"[\s,-]+", fold(lemma).strip())
    filled = ["you" if word == "one" else word for word in written if word not in _OBJECT_SLOTS]
    words = lookup_key(" ".join(filled)).split()
    return [word if word in FUNCTION_WORDS else _respelled(word) for word in words]


def _respelled(word: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        word = re.sub(pattern, replacement, word)
    return word


def spelling_key(lemma: str) -> str:
    """Equal for lemmas that differ only in case, spacing, British spelling, number, slots or a last preposition."""
    words = _words(lemma)
    if len(words) > 2 and words[-1] in _FINAL_PREPOSITIONS and words[-2] not in _NEED_NO_OBJECT:
        words.pop()
    return "".join(words)


def family_key(lemma: str) -> str:
    """Equal for lemmas with the same content words: "beat about the bush" and "beat around the bush".

    They are entries of their own, but too alike for one to be trained on and the other tested.
    """
    content = [word for word in _words(lemma) if word not in FUNCTION_WORDS]
    return "".join(content) if len(content) > 1 else spelling_key(lemma)
