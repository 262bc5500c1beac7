"""What the columns of a label file are called, and what their cells may hold."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Direction, Evidence, Polarity, View, Word

ATTRIBUTES = (Attribute.SHIFTER, Attribute.DIRECTION, Attribute.VIEW, Attribute.HOLDER, Attribute.POLARITY)
_OTHER_NAMES = {
    "lemma": "word term headword expression mwe",
    "pos": "part_of_speech word_class",
    "language": "lang",
    "gloss": "definition",
    "licence": "license",
    "shifter": "is_shifter",
    "view": "sentiment_view",
}
COLUMNS = {
    *_OTHER_NAMES,
    *ATTRIBUTES,
    *("example", "kind", "credit", "evidence", "probability"),
    *("reviewer", "time", "model_probability"),  # of a sheet of decisions
    *(f"{attribute}_{detail}" for attribute in ATTRIBUTES for detail in ("evidence", "probability")),
}
# What an accented letter becomes in the wrong code page, as in na•ve and cafŽ.
_GARBLED_LETTER = re.compile(r"[a-z][—•‡†ˆ‹“”„¡¢£¤][a-z]|[a-z][‚À-ÖØ-ÞŒŠŽŸ]")  # noqa: RUF001

# The layouts that need no header, each with what its rows look like. Most are those of Schulder and colleagues.
_POS, _LEMMA, _LABEL = "(v|n|a|s|adj|verb|noun|adjective)", r"(?!\d{8}\t)[^\t]+", "(non[-_ ]?)?shifter"
_ORIGIN = "(gold_standard|bootstrapped|human|model_labelled|predicted)"
_HEADERLESS = {
    ("pos", "lemma", "shifter", "direction", "origin"): (_POS, _LEMMA, _LABEL, r"\w*", _ORIGIN),
    ("pos", "lemma", "shifter", "direction"): (_POS, _LEMMA, _LABEL, r"(none|affects_\w+)"),
    ("pos", "lemma", "shifter", "origin"): (_POS, _LEMMA, _LABEL, _ORIGIN),
    ("pos", "lemma", "shifter"): (_POS, _LEMMA, _LABEL),
    ("lemma", "pos", "shifter"): (_LEMMA, _POS, f"(yes|no|{_LABEL})"),
    ("lemma", "pos", "view"): (_LEMMA, _POS, "(actor|speaker)"),
    ("verb", "shifter", "origin"): (_LEMMA, _LABEL, _ORIGIN),
    ("verb", "shifter"): (_LEMMA, _LABEL),
    ("lemma", "pos"): (_LEMMA, _POS),
}

# BCP 47: a language, then perhaps a script, a region, variants and a private part.
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?(-[a-z0-9]{5,8})*(-x(-[a-z0-9]{1,8})+)?")
_UNDECIDED = ("", "?", "unsure")
_SPELLINGS: dict[Attribute, Mapping[str, bool | str | None]] = {
    Attribute.SHIFTER: {"yes": True, "no": False}
    | dict.fromkeys(("y", "1", "1.0", "true", "shifter"), True)
    | dict.fromkeys(("n", "0", "0.0", "false", "nonshifter", "non_shifter"), False),
    Attribute.DIRECTION: {each.value: each.value for each in Direction}
    | {f"affects_{each}": each.value for each in Direction}
    | {"none": None},
    Attribute.VIEW: {each.value: each.value for each in View} | {f"{each}_view": each.value for each in View},
    Attribute.POLARITY: {each.value: each.value for each in Polarity} | {"pos": "positive", "neg": "negative"},
}
_CHOICES = {
    Attribute.SHIFTER: "yes, no",
    Attribute.DIRECTION: ", ".join(Direction),
    Attribute.VIEW: ", ".join(View),
    Attribute.HOLDER: "agent, patient, pobj_<preposition>",
    Attribute.POLARITY: ", ".join(Polarity),
}


def _key(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.lower())


def header(cells: Sequence[str]) -> list[str] | None:
    """The columns' names, if `cells` is a header."""
    names = [_key(cell.strip("#:?* ")) for cell in cells]
    for name, others in _OTHER_NAMES.items():
        if name not in names and (found := [each for each in others.split() if each in names]):
            names[names.index(found[0])] = name
    if names in (["lemma", "shifter"], ["verb", "shifter"]):  # these also look like a row of the authors' verbs
        return names
    # "word,noun,shifter" is a row of labels, and "Word list; verbs only" a title.
    is_header = "lemma" in names and len(COLUMNS.intersection(names)) > 1
    return names if is_header and not headerless_layout(cells) else None


def headerless_layout(cells: Sequence[str]) -> Sequence[str] | None:
    """The columns' names, if `cells` is a row of a layout that needs no header."""
    row = "\t".join(cells).lower()
    return next((names for names, shape in _HEADERLESS.items() if re.fullmatch("\t".join(shape), row)), None)


def text(typed: str) -> str:
    """One line of text that every dump format can hold."""
    line = " ".join(typed.split())
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]", line):
        raise InputError(f"{line!a} holds a control character or a broken one")
    if re.search("Ã[¡-¿]|â€|ï»¿", line):
        raise InputError(f"{line!r} is UTF-8 that was read as Windows-1252. Type it again, and save the file in UTF-8")
    return unicodedata.normalize("NFC", line)


def lemma(typed: str) -> str:
    cleaned = text(typed.replace("_", " ").replace("\u2019", "'"))
    if not cleaned:
        raise InputError("the lemma is missing")
    if _GARBLED_LETTER.search(cleaned):
        raise InputError(f"{typed!r} seems to have a garbled letter. Correct it, or save the file in UTF-8")
    return cleaned


def word_key(word: Word) -> Word:
    """Equal for two spellings of one word. Case counts only where WordNet has both, as with "ban" and "BAN"."""
    return word if word == _lower(word) or word in _told_apart_by_case() else _lower(word)


def _lower(word: Word) -> Word:
    return word._replace(lemma=word.lemma.lower())


@cache
def _told_apart_by_case() -> frozenset[Word]:
    words = [record.word for record in shipped.shifter_scores()]
    spellings = Counter(map(_lower, words))
    return frozenset(word for word in words if spellings[_lower(word)] > 1)


def language(typed: str) -> str:
    tag = typed.strip().lower().replace("_", "-")
    if not _LANGUAGE_TAG.fullmatch(tag):
        raise InputError(f"{typed!r} is not a language code (en, de, pt-br, ...)")
    return tag


def value(attribute: Attribute, typed: str) -> bool | str | None:
    """A cell's label, or None if it gives none."""
    key = _key(typed)
    if key in _UNDECIDED:
        return None
    if attribute is Attribute.HOLDER and re.fullmatch(r"agent|patient|pobj_\w+", key):
        return key
    if key not in _SPELLINGS.get(attribute, ()):
        raise InputError(f"{typed!r} is not a {attribute} label ({_CHOICES[attribute]})")
    return _SPELLINGS[attribute][key]


def evidence(typed: str) -> Evidence:
    try:
        return Evidence(_key(typed).replace("_", "-").replace("labeled", "labelled"))
    except ValueError:
        raise InputError(f"{typed!r} is not a kind of evidence ({', '.join(Evidence)})") from None


def probability(typed: str) -> float | None:
    if not typed:
        return None
    try:
        number = float(typed.removesuffix("%").replace(",", ".")) / (100 if typed.endswith("%") else 1)
    except ValueError:
        number = -1
    if not 0 <= number <= 1:
        raise InputError(f"{typed!r} is not a probability (0 to 1)")
    return round(number, 12)
