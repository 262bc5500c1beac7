"""Inflected forms of a word. They are stored in the edition, so that a lookup loads no lemmatizer."""

import re
from collections import defaultdict
from collections.abc import Iterable

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from sentilemon.lexicon.model import PartOfSpeech, Word

VERB, NOUN, ADJECTIVE = PartOfSpeech.VERB, PartOfSpeech.NOUN, PartOfSpeech.ADJECTIVE

# simplemma gives each form one lemma, so it misses these irregular forms, most of them words of their own.
_HOMOGRAPHS = {
    VERB: """bear:bore,born,borne bend:bent bind:bound bite:bit break:broke,broken drink:drunk feel:felt
        grind:ground hang:hung hide:hidden lay:laid leave:left lie:lay,lain rend:rent rise:rose shoot:shot
        sink:sunk,sunken smell:smelt spell:spelt spit:spat swell:swollen tear:tore,torn think:thought wake:woke
        wear:worn win:won wind:wound dive:dove freeze:frozen forbid:forbidden mistake:mistaken tread:trod
        slay:slew spill:spilt spoil:spoilt burn:burnt give:given know:known fall:fallen hold:held go:gone
        shake:shook swear:swore ring:rung bid:bade,bidden awake:awoken begin:beginning kidnap:kidnapping
        prefer:preferred,preferring dispel:dispelled,dispelling cancel:cancelled,cancelling travel:travelling
        label:labelled,labelling signal:signalled,signalling program:programmed,programming model:modelled,modelling
        shy:shied""",
    NOUN: """leaf:leaves life:lives person:people half:halves shelf:shelves calf:calves wife:wives thief:thieves
        loaf:loaves basis:bases axis:axes diagnosis:diagnoses datum:data housewife:housewives""",
    ADJECTIVE: """bad:worse,worst far:farther,further,farthest,furthest little:less,least big:bigger hot:hotter
        dim:dimmer fit:fitter flat:flatter true:truer,truest""",
}
_IRREGULAR = {
    (lemma, pos): forms.split(",")
    for pos, table in _HOMOGRAPHS.items()
    for lemma, forms in (row.split(":") for row in table.split())
}
_MISTAKEN_BY_SIMPLEMMA = {"worse", "worst"}

# simplemma has no parts of speech either. The first pattern that matches an English form gives them.
_ENGLISH_SHAPES = (
    (re.compile(r"(ing|ed)$"), {VERB}),
    (re.compile(r"s$"), {VERB, NOUN}),
    (re.compile(r"(er|est)$"), {ADJECTIVE}),
    (re.compile(r"(men|ice|eet|eeth|eese|ren|xen|ae|[aix]|im)$"), {NOUN}),
    (re.compile(""), {VERB}),
)
_ONE_SHORT_SYLLABLE = r"^([^aeiou]*(?:qu)?[aeiou])([^aeiouwxy])$"
_FINAL_IC = r"([aeiou].*ic)$"  # panicked, but sicced
_SUFFIX_RULES = {
    "s": (("(?<=...)sis$", "ses"), (r"([sxz]|[cs]h)$", r"\1es"), (r"([^aeiou])y$", r"\1ies"), ("$", "s")),
    "ed": (
        ("e$", "ed"),
        (_FINAL_IC, r"\1ked"),
        (r"([^aeiou])y$", r"\1ied"),
        (_ONE_SHORT_SYLLABLE, r"\1\2\2ed"),
        ("$", "ed"),
    ),
    "ing": (
        ("ie$", "ying"),
        (_FINAL_IC, r"\1king"),
        (r"(.[^eoy])e$", r"\1ing"),
        (_ONE_SHORT_SYLLABLE, r"\1\2\2ing"),
        ("$", "ing"),
    ),
}
_VERB_FINAL_LANGUAGES = {"de", "nl"}


def head_position(word: Word) -> int:
    """Which of an expression's words inflects."""
    if word.pos is VERB and word.language not in _VERB_FINAL_LANGUAGES:
        return 0
    return word.lemma.count(" ")


def _with_suffix(lemma: str, suffix: str) -> str:
    pattern, ending = next(rule for rule in _SUFFIX_RULES[suffix] if re.search(rule[0], lemma))
    return re.sub(pattern, ending, lemma)


def _english_forms(lemma: str, pos: PartOfSpeech, attested: Iterable[str]) -> set[str]:
    forms = {
        form
        for form in attested
        if form not in _MISTAKEN_BY_SIMPLEMMA
        and "'" not in form
        and pos in next(classes for shape, classes in _ENGLISH_SHAPES if shape.search(form))
    }
    forms.update(_IRREGULAR.get((lemma, pos), ()))
    if pos is VERB:
        # A regular past for an irregular verb is often another word: seed, bed, singed.
        has_past = any(not form.endswith(("s", "ing")) for form in forms)
        suffixes = ("s", "ing") if has_past else ("s", "ing", "ed")
        forms.update(_with_suffix(lemma, suffix) for suffix in suffixes)
    elif pos is NOUN and len(lemma) > 2 and lemma.islower():
        forms.add(_with_suffix(lemma, "s"))
    return forms


class Inflector:
    """Inflects the words it was made for."""

    def __init__(self, words: Iterable[Word]) -> None:
        heads: dict[str, set[str]] = defaultdict(set)
        for word in words:
            heads[word.language].add(word.lemma.split(" ")[head_position(word)])
        self._attested: dict[tuple[str, str], list[str]] = defaultdict(list)
        for language, lemmas in heads.items():
            try:
                dictionary = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language.split("-")[0])
            except ValueError:  # simplemma lacks the language, so only its lemmas are found
                continue
            for form, lemma in dictionary.items():
                if lemma in lemmas and form.lower() != lemma.lower():
                    self._attested[language, lemma].append(form)

    def forms(self, word: Word) -> set[str]:
        if word.pos is PartOfSpeech.OTHER:
            return set()
        parts, position = word.lemma.split(" "), head_position(word)
        head = parts[position]
        attested = self._attested.get((word.language, head), ())
        forms = _english_forms(head, word.pos, attested) if word.language == "en" else set(attested)
        return {" ".join([*parts[:position], form, *parts[position + 1 :]]) for form in forms - {head}}
