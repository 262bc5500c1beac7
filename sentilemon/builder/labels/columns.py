"""What the columns of a label file are called, and what their cells may hold."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import get_args

from sentilemon.builder.labels.tables import COMMENT
from sentilemon.builder.labels.workbooks import UNCALCULATED
from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import (
    ENTRY_ATTRIBUTES,
    NONE,
    SCOPES,
    Attribute,
    Direction,
    Evidence,
    Kind,
    Modifier,
    PartOfSpeech,
    Polarity,
    Value,
    View,
    Word,
    lower_case,
)
from sentilemon.lexicon.records import read_records

ATTRIBUTES = tuple(each for each in Attribute if each in (*ENTRY_ATTRIBUTES, Attribute.SCOPE))
_OTHER_NAMES = {
    "lemma": "word term headword expression mwe",
    "pos": "part_of_speech word_class",
    "language": "lang",
    "gloss": "definition",
    "licence": "license",
    "shifter": "is_shifter",
    "view": "sentiment_view",
    "scope": "scopes",
    "sense": "sense_key",
    "gloss_language": "gloss_lang definition_language",
    "score": "valence sentiment_score sentiment value weight rating",
}
COLUMNS = {
    *_OTHER_NAMES,
    *ATTRIBUTES,
    *("example", "kind", "forms", "misspellings", "usual", "credit", "evidence", "probability"),
    *("reviewer", "time", "model_probability", "exported"),  # of a sheet of decisions
    *(f"{attribute}_{detail}" for attribute in ATTRIBUTES for detail in ("evidence", "probability")),
}
# A column with one of these names holds lemmas of that part of speech.
POS_COLUMNS = {name: pos for pos in PartOfSpeech if pos is not PartOfSpeech.OTHER for name in (pos.value, f"{pos}s")}

# Dictionaries' abbreviations, German names, and the tags of WordNet, the Penn Treebank, UD and STTS.
_POS_NAMES = {
    PartOfSpeech.VERB: "verb verbs v vb vt vi v.t v.i vbd vbg vbn vbp vbz vv vvfin vvinf vvpp",
    PartOfSpeech.NOUN: "noun nouns n nn nns nnp nnps propn nomen substantiv subst",
    PartOfSpeech.ADVERB: "adverb adverbs adv r rb rbr rbs",
    PartOfSpeech.ADJECTIVE: "adjective adjectives adj a s jj jjr jjs adja adjd adjx adjektiv",
    PartOfSpeech.OTHER: "other",
}
_PARTS_OF_SPEECH = {name: pos for pos, names in _POS_NAMES.items() for name in names.split()}

# The layouts that need no header, each with what its rows look like. Most are those of Schulder and colleagues.
_POS = rf"({'|'.join(map(re.escape, _PARTS_OF_SPEECH))})\.?"
_LEMMA = r"(?!\d{8}\t)[^\t]+"  # eight digits are the synset of a row in their file of senses
_LABEL = "(non[-_ ]?)?shifter"
_ORIGIN = "(gold_standard|bootstrapped|human|model_labelled|predicted)"
# With the truth values that a spreadsheet writes in other languages.
_YES = "yes y 1 1.0 true t shifter ja j wahr waar oui vrai sí sì si verdadero vero sim verdadeiro tak prawda да истина"
_NO = "no n 0 0.0 false f nonshifter non_shifter nein nee falsch onwaar non faux falso não nie fałsz нет ложь"
_HEADERLESS = {
    ("pos", "lemma", "shifter", "direction", "origin"): (_POS, _LEMMA, _LABEL, r"\w*", _ORIGIN),
    ("pos", "lemma", "shifter", "direction"): (_POS, _LEMMA, _LABEL, r"(none|affects_\w+)"),
    ("pos", "lemma", "shifter", "origin"): (_POS, _LEMMA, _LABEL, _ORIGIN),
    ("pos", "lemma", "shifter"): (_POS, _LEMMA, _LABEL),
    ("lemma", "pos", "shifter"): (_LEMMA, _POS, f"(yes|no|ja|nein|{_LABEL})"),
    ("lemma", "pos", "view"): (_LEMMA, _POS, "(actor|speaker)"),
    ("verb", "shifter", "origin"): (_LEMMA, _LABEL, _ORIGIN),
    ("verb", "shifter"): (_LEMMA, _LABEL),
    ("lemma", "pos"): (_LEMMA, _POS),
}

_UNDECIDED = ("", "?", "unsure")
_SPELLINGS: dict[Attribute, Mapping[str, Value | None]] = {
    Attribute.SHIFTER: dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False),
    Attribute.DIRECTION: {each.value: each.value for each in Direction}
    | {f"affects_{each}": each.value for each in Direction}
    | {"none": None},
    Attribute.VIEW: {each.value: each.value for each in View} | {f"{each}_view": each.value for each in View},
    Attribute.POLARITY: {each.value: each.value for each in Polarity} | {"pos": "positive", "neg": "negative"},
    Attribute.MODIFIER: {each.value: each.value for each in Modifier},
}
_SHAPES = {
    Attribute.HOLDER: r"agent|patient|pobj_\w+",
    Attribute.SCOPE: rf"{'|'.join(SCOPES)}|pobj_\w+",
    Attribute.NEAREST_SYNSET: rf"\d{{8}}-[nvasr]|{NONE}",
}
_RANGES = {Attribute.STRENGTH: (-1, 1), Attribute.DESIRABILITY: (-1, 1), Attribute.FACTOR: (0, 10)}
NUMBER = re.compile(r"[-+\u2212\u2013]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[Ee][-+]?\d\d?)?")
_CHOICES = {
    Attribute.SHIFTER: "yes, no",
    Attribute.DIRECTION: ", ".join(Direction),
    Attribute.VIEW: ", ".join(View),
    Attribute.HOLDER: "agent, patient, pobj_<preposition>",
    Attribute.POLARITY: ", ".join(Polarity),
    Attribute.MODIFIER: ", ".join(Modifier),
    Attribute.SCOPE: f"{', '.join(SCOPES)}, pobj_<preposition>",
    Attribute.NEAREST_SYNSET: "a synset such as 00818217-v, or none",
    **{attribute: f"a number from {low} to {high}" for attribute, (low, high) in _RANGES.items()},
}

# What people, R, pandas and databases write for an empty cell. A lemma or a name may be spelled like that.
_EMPTY = {"-", "--", "\u2013", "\u2014", "NA", "na", "N/A", "n/a", "n.a.", "<NA>", "NaN", "nan", "NULL"}
_NEVER_EMPTY = {"lemma", "reviewer"}
# Spreadsheets translate their errors (#BEZUG!, #NV), and write them into CSV files too.
_SPREADSHEET_ERROR = re.compile(r"#[¡¿]?[^\sa-z#]{3,}[!?]|#(N/[ABD]|N\.A\.|NV|Н/Д)|(Err|Fehler) ?:\d{3}")  # noqa: RUF001
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = rf"\d{{4}}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d\d+|\d\d?-{_MONTH}(-\d+)?|{_MONTH}-\d\d"
_DATE_OR_TIME = re.compile(rf"({_DATE})( [\d:.]+)?|(\d+ days?, )?\d+:\d\d:\d\d( [AP]M)?")
# BCP 47: a language, then perhaps a script, a region, variants and a private part.
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?(-[a-z0-9]{5,8})*(-x(-[a-z0-9]{1,8})+)?")


def _key(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.lower())


def header(cells: Sequence[str]) -> list[str] | None:
    """The columns' names, if `cells` is a header."""
    names = [_key(cell.strip("#:?* ")) for cell in cells]
    for name, others in _OTHER_NAMES.items():
        if name not in names and (found := [each for each in others.split() if each in names]):
            names[names.index(found[0])] = name
    # "word,noun,shifter" is a row of labels, and "Word list; verbs only" a title.
    if len(names) > 2 and headerless_layout(cells):
        return None
    if "lemma" in names:
        return names if len(COLUMNS.intersection(names)) > 1 else None
    first, second, *_ = [*filter(None, names), "", ""]
    return names if first in POS_COLUMNS and second in COLUMNS else None


def headerless_layout(cells: Sequence[str]) -> Sequence[str] | None:
    """The columns' names, if `cells` is a row of a layout that needs no header."""
    row = "\t".join(cells).lower()
    fitting = (names for names, shape in _HEADERLESS.items() if re.fullmatch("\t".join(shape), row))
    return None if COMMENT.match(row) else next(fitting, None)


def content(column: str, typed: str) -> str:
    """What a cell holds. It is a mistake if a spreadsheet has put something else in place of what was typed."""
    if column not in COLUMNS and column != "origin":
        return typed
    if typed == UNCALCULATED:
        raise InputError(f"its {column} is a formula without a value. Open the file in a spreadsheet, and save it")
    if is_error(typed):
        raise InputError(f"its {column} is the spreadsheet error {typed}. Correct or clear it")
    if column != "time" and _DATE_OR_TIME.fullmatch(typed):
        raise InputError(
            f"its {column} has become the date or time {typed}. Format the cell as text, and type it again"
        )
    return "" if typed in _EMPTY and column not in _NEVER_EMPTY else typed


def is_error(typed: str) -> bool:
    return bool(_SPREADSHEET_ERROR.fullmatch(typed))


def is_comment(cells: Sequence[str], *, is_word: bool = False) -> bool:
    """Whether a row is a comment. If the rest of it `is_word`, "#fail" is a hashtag."""
    is_marked = cells[0].startswith("#") and not is_error(cells[0])
    return bool(COMMENT.match(cells[0])) or (is_marked and not is_word)


def text(typed: str) -> str:
    """One line of text that every dump format can hold."""
    line = " ".join(typed.split())
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]", line):
        raise InputError(f"{line!a} holds a control character or a broken one")
    return unicodedata.normalize("NFC", line)


def lemma(typed: str) -> str:
    """An underscore is a space, except in an emoticon such as T_T, which has no two letters in a row."""
    spaced = typed.replace("_", " ") if re.search(r"[^\W_]{2}", typed) else typed
    if cleaned := text(spaced.replace("\u2019", "'")):
        return cleaned
    raise InputError("the lemma is missing")


def word_key(word: Word) -> Word:
    """Equal for two spellings of one word. Case counts only where WordNet has both, as with "ban" and "BAN"."""
    lower = lower_case(word)
    return word if word != lower and word.language == "en" and word in _case_pairs(shipped.SHIFTER_SCORES) else lower


@cache
def _case_pairs(word_list: Path) -> frozenset[Word]:
    words = [record.word for record in read_records(word_list)]
    spellings = Counter(map(lower_case, words))
    return frozenset(word for word in words if spellings[lower_case(word)] > 1)


def is_part_of_speech(typed: str) -> bool:
    return bool(re.fullmatch(_POS, typed.lower()))


def part_of_speech(typed: str) -> PartOfSpeech:
    return _PARTS_OF_SPEECH.get(typed.lower().removesuffix(".")) or PartOfSpeech.parse(typed)


def language(typed: str) -> str:
    tag = typed.strip().lower().replace("_", "-")
    if not _LANGUAGE_TAG.fullmatch(tag):
        raise InputError(f"{typed!r} is not a language code (en, de, pt-br, ...)")
    return tag


def number(typed: str) -> float | None:
    """With a decimal point or comma. None if it is no number."""
    return float(re.sub("[\u2212\u2013]", "-", typed).replace(",", ".")) + 0.0 if NUMBER.fullmatch(typed) else None


def value(attribute: Attribute, typed: str) -> Value | None:
    """A cell's label, or None if it gives none."""
    key = _key(typed)
    if key in _UNDECIDED:
        return None
    if attribute in _SHAPES and (name := typed.lower() if attribute is Attribute.NEAREST_SYNSET else key):
        if re.fullmatch(_SHAPES[attribute], name):
            return name
    elif attribute in _RANGES and (found := number(typed)) is not None:
        low, high = _RANGES[attribute]
        if low <= found <= high:
            return found
    if key not in _SPELLINGS.get(attribute, ()):
        raise InputError(f"{typed!r} is not a {attribute} label ({_CHOICES[attribute]})")
    return _SPELLINGS[attribute][key]


def values(attribute: Attribute, typed: str) -> list[Value]:
    """A cell's labels. Only of scopes can there be several."""
    parts = re.split(r"[\s,;|]+", typed) if attribute is Attribute.SCOPE else [typed]
    return [found for part in parts if (found := value(attribute, part)) is not None]


def is_yes(typed: str | None) -> bool:
    if typed and _key(typed) not in _SPELLINGS[Attribute.SHIFTER]:
        raise InputError(f"{typed!r} is neither yes nor no")
    return bool(typed and _SPELLINGS[Attribute.SHIFTER][_key(typed)])


def kind(typed: str) -> Kind | None:
    return next((each for each in get_args(Kind) if _key(each) == _key(typed)), None)


def sense(typed: str) -> str:
    if " " in typed or number(typed) is not None or typed.isalpha():
        raise InputError(f"{typed!r} is not a sense. Give its key, its synset as `lookup` shows it, or its ILI")
    return text(typed)


def forms(typed: str, of_lemma: str) -> tuple[str, ...]:
    """Separated by |, or between words by commas. An emoticon may end in |."""
    separator = r"\|(?=[^|])" + ("" if "," in of_lemma else r"|(?<=\w\w)(?:, ?|; )(?=\w)")
    return tuple(dict.fromkeys(lemma(each) for each in re.split(separator, typed) if each.strip()))


def evidence(typed: str) -> Evidence:
    try:
        return Evidence(_key(typed).replace("_", "-").replace("labeled", "labelled"))
    except ValueError:
        raise InputError(f"{typed!r} is not a kind of evidence ({', '.join(Evidence)})") from None


def probability(typed: str) -> float | None:
    if not typed:
        return None
    found, whole = number(typed.removesuffix("%").strip()), 100 if typed.endswith("%") else 1
    if found is None or not 0 <= found <= whole:
        raise InputError(f"{typed!r} is not a probability (0 to 1)")
    return round(found / whole, 12)
