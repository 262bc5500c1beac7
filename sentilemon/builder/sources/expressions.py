"""The verbal MWEs that get an entry: the labelled ones, and those of WordNet, the idiom list and MAGPIE."""

import logging
from collections.abc import Iterable

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import is_available
from sentilemon.builder.sources.magpie import read_magpie, verbal_idioms
from sentilemon.builder.sources.variants import spelling_key
from sentilemon.builder.sources.wiktionary import DictionaryEntry, read_idioms
from sentilemon.builder.sources.wordnet.model import WordNet
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import PartOfSpeech

log = logging.getLogger(__name__)


def verbal_expressions(wordnet: WordNet) -> dict[str, list[str]]:
    """Each verbal MWE, phrasal verbs included, with its other spellings.

    The spelling that stands for an expression is the labelled one, else WordNet's, else the idiom list's.
    """
    verbs = [word.lemma for word in wordnet.vocabulary() if word.pos is PartOfSpeech.VERB]
    idioms = list(read_idioms())
    listed = _listed_verbs(idioms)
    if is_available(catalogue.MAGPIE_SENTENCES):
        # Where the idiom list defines an idiom, it knows the part of speech better than MAGPIE's tagger.
        other_idioms = {spelling_key(idiom.lemma) for idiom in idioms if idiom.glosses and not idiom.is_verb}
        listed += [idiom for idiom in verbal_idioms(read_magpie()) if spelling_key(idiom) not in other_idioms]
    else:
        log.info("MAGPIE is not among the sources, so its idioms are left out.")
    heads = {verb.lower() for verb in verbs}
    return unify_spellings(
        [record.lemma for record in shipped.expression_labels()],
        [lemma for lemma in verbs + listed if " " in lemma and (lemma.lower() in heads or lemma.split()[0] in heads)],
        {idiom.lemma: idiom.variant_of for idiom in idioms if idiom.variant_of},
    )


def _listed_verbs(idioms: list[DictionaryEntry]) -> list[str]:
    defined = [idiom.lemma for idiom in idioms if idiom.is_verb]
    known = set(defined)
    referring = [idiom.lemma for idiom in idioms if not idiom.glosses and known.intersection(idiom.links)]
    return [lemma for lemma in defined + referring if "..." not in lemma]


def unify_spellings(kept: Iterable[str], others: Iterable[str], main_forms: dict[str, str]) -> dict[str, list[str]]:
    """Every lemma of `kept` stays. Each of `others` joins the first lemma that it is a spelling or a form of."""
    expressions: dict[str, list[str]] = {lemma: [] for lemma in kept}
    first = {spelling_key(lemma): lemma for lemma in reversed(expressions)}
    for lemma in dict.fromkeys(others):
        if lemma not in expressions:
            main = first.get(spelling_key(main_forms.get(lemma, lemma))) or first.setdefault(spelling_key(lemma), lemma)
            expressions.setdefault(main, []).extend([lemma] if lemma != main else [])
    return expressions
