"""Put each system together from its parts."""

import logging
from collections.abc import Collection, Sequence
from functools import partial

from sentilemon.builder.corpus import Corpus
from sentilemon.builder.learning import pretrained
from sentilemon.builder.views.article.bert import Bert
from sentilemon.builder.views.article.classifiers import Mln, Observations, Svm
from sentilemon.builder.views.article.propagation import Propagation
from sentilemon.builder.views.choices import System
from sentilemon.builder.views.dictionary import Dictionary, is_expression
from sentilemon.builder.views.learner import Labels, Learner
from sentilemon.builder.views.lexical import Lexical
from sentilemon.builder.views.panel import Panel
from sentilemon.builder.views.representations import Representation, prompt_states, sense_vectors
from sentilemon.builder.views.usage import Usage, expressions_to_find
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Word

log = logging.getLogger(__name__)


def best_system(dictionary: Dictionary, words: Collection[Word]) -> System:
    """The default system where it can run, and otherwise the lexical one."""
    if not pretrained.is_installed():
        log.info("Using the lexical system. The more accurate default one needs: %s", pretrained.INSTALL_HINT)
    elif not dictionary.wordnet.headwords:
        log.info("Using the lexical system, which downloads nothing. `--system default` is more accurate.")
    elif 2 * sum(word.language.startswith("en") for word in words) < len(words):
        log.info("Using the lexical system, because the default one reads only English.")
    else:
        return System.DEFAULT
    return System.LEXICAL


def default_learner(dictionary: Dictionary, usage: Usage | None = None) -> Learner:
    representations: list[Representation] = [partial(prompt_states, dictionary), partial(sense_vectors, dictionary)]
    return Panel([*representations, usage.vectors] if usage else representations)


def make_learner(
    system: System, dictionary: Dictionary, corpus: Corpus | None, seeds: Labels, candidates: Sequence[Word]
) -> Learner:
    """A learner that is ready for these seeds and candidates."""
    if system in (System.LEXICAL, System.BERT):
        if corpus:
            log.warning("The %s system does not read a corpus, so --corpus has no effect.", system)
        return Lexical(dictionary) if system is System.LEXICAL else Bert()
    usage = Usage(corpus, expressions_to_find(dictionary.wordnet, [*seeds, *candidates])) if corpus else None
    if system is System.DEFAULT:
        return default_learner(dictionary, usage)
    nodes = [*filter(is_expression, seeds), *candidates]
    propagations = [Propagation(usage, nodes)] if usage else []
    if system is System.PROPAGATION:
        if not propagations:
            raise InputError("Label propagation runs on a corpus's word vectors. Add --corpus PATH.")
        return propagations[0]
    unigrams = {word: view for word, view in seeds.items() if not is_expression(word)}
    observations = Observations(nodes, unigrams, dictionary, usage)
    if system is System.SVM:
        return Svm(observations)
    constraints = (observations.similar, observations.linked)
    return Mln(observations, constraints=constraints, propagations=propagations if unigrams else ())
