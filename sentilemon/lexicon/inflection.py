"""Inflected forms of a word. They are stored in the edition, so that a lookup loads no lemmatizer."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from sentilemon.lexicon.model import OPEN_CLASSES, PartOfSpeech, Word

VERB, NOUN, ADJECTIVE = OPEN_CLASSES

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
    is_english_noun = word.pos is NOUN and word.language == "en"  # pieces of cake
    return (word.lemma.partition(" of ")[0] if is_english_noun else word.lemma).count(" ")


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
        missing = [suffix for suffix in ("s", "ing") if not any(form.endswith(suffix) for form in forms)]
        forms.update([_with_suffix(lemma, suffix) for suffix in (*missing, *["ed"] * (not has_past))])
    return forms


@lru_cache(maxsize=4)  # reading a language's dictionary takes seconds
def _attested(language: str, lemmas: frozenset[str]) -> dict[str, list[str]]:
    try:
        dictionary = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language.split("-")[0])
    except ValueError:  # simplemma lacks the language, so only its lemmas are found
        return {}
    forms = defaultdict(list)
    for form, lemma in dictionary.items():
        if lemma in lemmas and form.lower() != lemma.lower():
            forms[lemma].append(form)
    return forms


class Inflector:
    """Inflects the words it was made for. `irregular` gives a wordnet's irregular forms of each English verb."""

    def __init__(self, words: Iterable[Word], irregular: Mapping[str, Iterable[str]] | None = None) -> None:
        self._irregular = irregular or {}
        heads: dict[str, set[str]] = defaultdict(set)
        for word in words:
            heads[word.language].add(_head(word))
        self._attested = {language: _attested(language, frozenset(lemmas)) for language, lemmas in heads.items()}

    def forms(self, word: Word) -> set[str]:
        """Every form that may stand for the word, in a lookup or a text."""
        known, guessed = self.known_and_guessed(word)
        return known | guessed

    def known_and_guessed(self, word: Word) -> tuple[set[str], set[str]]:
        """The forms that are sure enough to publish, and the rest.

        A rule can be wrong: many nouns have no plural, and "admit" doubles its t. And simplemma's irregular verb
        forms include those of dialects, such as "gorn", so they count only if the wordnet lists them too. It also
        gives irregular verbs regular pasts, half of them wrong ("thinked").
        """
        if word.pos not in OPEN_CLASSES:
            return set(), set()
        head = _head(word)
        attested = self._attested.get(word.language, {}).get(head, ())
        if word.language != "en":
            return _with_heads(word, attested), set()
        known, guessed = _english_forms(head, word.pos, attested), set()
        if word.pos is VERB:
            guessed = set(known)
            irregular = {form for form in known if not form.endswith(("s", "ed", "ing"))}
            known -= irregular.difference(_IRREGULAR.get((head, VERB), ()), self._irregular.get(head, ()))
            if irregular & known or (irregular and not self._irregular):
                known = {form for form in known if not form.endswith("ed")}
            guessed |= {_with_suffix(head, "s"), _with_suffix(head, "ing")}
        elif word.pos is NOUN and len(head) > 2 and head.islower():
            guessed = {_with_suffix(head, "s")}
        return _with_heads(word, known), _with_heads(word, guessed - known)


def _head(word: Word) -> str:
    return word.lemma.split(" ")[head_position(word)]


def _with_heads(word: Word, heads: Iterable[str]) -> set[str]:
    if " " not in word.lemma:
        return set(heads) - {word.lemma}
    parts, position = word.lemma.split(" "), head_position(word)
    return {" ".join([*parts[:position], head, *parts[position + 1 :]]) for head in heads} - {word.lemma}
