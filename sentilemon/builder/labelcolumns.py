"""What the columns of a label file are called, and what their cells may hold."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, Direction, Evidence, Polarity, View

ATTRIBUTES = (Attribute.SHIFTER, Attribute.DIRECTION, Attribute.VIEW, Attribute.HOLDER, Attribute.POLARITY)
_OTHER_NAMES = {
    "lemma": "word term headword expression mwe",
    "pos": "part_of_speech word_class",
    "language": "lang",
    "gloss": "definition",
    "shifter": "is_shifter",
    "view": "sentiment_view",
}
COLUMNS = {
    *_OTHER_NAMES,
    *ATTRIBUTES,
    *("example", "kind", "evidence", "probability"),
    *(f"{attribute}_{detail}" for attribute in ATTRIBUTES for detail in ("evidence", "probability")),
}

# The layouts that need no header, each with what its rows look like. Most are those of Schulder and colleagues.
_POS, _LEMMA, _LABEL = "(v|n|a|s|adj|verb|noun|adjective)", r"(?!\d{8}\t)[^\t]+", "(non[-_ ]?)?shifter"
_ORIGIN = "(gold_standard|bootstrapped)"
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
    # "word,noun,shifter" is a row of labels, and "Word list; verbs only" a title.
    is_header = "lemma" in names and len(COLUMNS.intersection(names)) > 1
    return names if is_header and not headerless_layout(cells) else None


def headerless_layout(cells: Sequence[str]) -> Sequence[str] | None:
    """The columns' names, if `cells` is a row of a layout that needs no header."""
    row = "\t".join(cells).lower()
    if row == "lemma\tshifter":
        return None
    return next((names for names, shape in _HEADERLESS.items() if re.fullmatch("\t".join(shape), row)), None)


def lemma(text: str) -> str:
    spaced = " ".join(text.replace("_", " ").replace("\u2019", "'").split())
    if not spaced:
        raise InputError("the lemma is missing")
    if re.search("[\x00-\x1f\x7f-\x9f\ufffd-\uffff]", spaced):
        raise InputError(f"{spaced!a} has a character that is not text. Save the file in UTF-8")
    return unicodedata.normalize("NFC", spaced)


def language(text: str) -> str:
    tag = text.strip().lower().replace("_", "-")
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", tag):
        raise InputError(f"{text!r} is not a language code (en, de, pt-br, ...)")
    return tag


def value(attribute: Attribute, text: str) -> bool | str | None:
    """A cell's label, or None if it gives none."""
    key = _key(text)
    if key in _UNDECIDED:
        return None
    if attribute is Attribute.HOLDER and re.fullmatch(r"agent|patient|pobj_\w+", key):
        return key
    if key not in _SPELLINGS.get(attribute, ()):
        raise InputError(f"{text!r} is not a {attribute} label ({_CHOICES[attribute]})")
    return _SPELLINGS[attribute][key]


def evidence(text: str) -> Evidence:
    try:
        return Evidence(_key(text).replace("_", "-").replace("labeled", "labelled"))
    except ValueError:
        raise InputError(f"{text!r} is not a kind of evidence ({', '.join(Evidence)})") from None


def probability(text: str) -> float | None:
    if not text:
        return None
    try:
        number = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        number = -1
    if not 0 <= number <= 1:
        raise InputError(f"{text!r} is not a probability (0 to 1)")
    return round(number, 12)
