"""What the columns of a label file are called, and what their cells may hold."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from sentilemon.builder.labels.tables import COMMENT
from sentilemon.builder.labels.workbooks import UNCALCULATED
from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Direction, Evidence, PartOfSpeech, Polarity, View, Word
from sentilemon.lexicon.records import read_records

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
    *("reviewer", "time", "model_probability", "exported"),  # of a sheet of decisions
    *(f"{attribute}_{detail}" for attribute in ATTRIBUTES for detail in ("evidence", "probability")),
}
# A column with one of these names holds lemmas of that part of speech.
POS_COLUMNS = {name: pos for pos in PartOfSpeech if pos is not PartOfSpeech.OTHER for name in (pos.value, f"{pos}s")}

# Dictionaries' abbreviations, German names, and the tags of WordNet, the Penn Treebank, UD and STTS.
_POS_NAMES = {
    PartOfSpeech.VERB: "verb verbs v vb vt vi v.t v.i vbd vbg vbn vbp vbz vv vvfin vvinf vvpp",
    PartOfSpeech.NOUN: "noun nouns n nn nns nnp nnps propn nomen substantiv subst",
    PartOfSpeech.ADJECTIVE: "adjective adjectives adj a s jj jjr jjs adja adjd adjektiv",
    PartOfSpeech.ADVERB: "adverb adverbs adv r rb rbr rbs",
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
_SPELLINGS: dict[Attribute, Mapping[str, bool | str | None]] = {
    Attribute.SHIFTER: dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False),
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


def is_comment(cells: Sequence[str], pos: str = "") -> bool:
    """Whether a row is a comment. With a part of speech in `pos`, "#fail" is a hashtag."""
    is_marked = cells[0].startswith("#") and not is_error(cells[0])
    return bool(COMMENT.match(cells[0])) or (is_marked and not is_part_of_speech(pos))


def text(typed: str) -> str:
    """One line of text that every dump format can hold."""
    line = " ".join(typed.split())
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]", line):
        raise InputError(f"{line!a} holds a control character or a broken one")
    return unicodedata.normalize("NFC", line)


def lemma(typed: str) -> str:
    if cleaned := text(typed.replace("_", " ").replace("\u2019", "'")):
        return cleaned
    raise InputError("the lemma is missing")


def word_key(word: Word) -> Word:
    """Equal for two spellings of one word. Case counts only where WordNet has both, as with "ban" and "BAN"."""
    lower = _lower(word)
    return word if word != lower and word.language == "en" and word in _case_pairs(shipped.SHIFTER_SCORES) else lower


def _lower(word: Word) -> Word:
    return word._replace(lemma=word.lemma.lower())


@cache
def _case_pairs(word_list: Path) -> frozenset[Word]:
    words = [record.word for record in read_records(word_list)]
    spellings = Counter(map(_lower, words))
    return frozenset(word for word in words if spellings[_lower(word)] > 1)


def is_part_of_speech(typed: str) -> bool:
    return bool(re.fullmatch(_POS, typed.lower()))


def part_of_speech(typed: str) -> PartOfSpeech:
    return _PARTS_OF_SPEECH.get(typed.lower().removesuffix(".")) or PartOfSpeech.parse(typed)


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
