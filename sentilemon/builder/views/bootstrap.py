"""Learn views from seeds, and predict them for other words and expressions."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder.corpus import Corpus
from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import Dictionary, is_expression, load_dictionary
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.learning.seeds import Inputs, read_own_data
from sentilemon.builder.learning.systems import System, best_system
from sentilemon.builder.sources.expressions import verbal_expressions
from sentilemon.builder.views import details
from sentilemon.builder.views.article.classifiers import Bert, Mln, Propagation, ViewSvm
from sentilemon.builder.views.article.features import ArticleFeatures
from sentilemon.builder.views.candidates import default_candidates, spellings_of_seeds, verb
from sentilemon.builder.views.labels import Labels, package_labels, two_views
from sentilemon.builder.views.model import view_model
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Assertion, Attribute, View, Word
from sentilemon.lexicon.records import Record

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    inputs: Inputs  # by default the package's labels teach, and the verbal MWEs and the opinion words are scored
    system: System | None = None  # None: the best that can run
    wiktionary: Sequence[Path] = ()
    corpus: Corpus | None = None
    views_only: bool = False  # leave out holders, polarities, strengths and reasons


class Scores(NamedTuple):
    records: list[Record]  # one for each candidate, in their order; spellings of other expressions may follow
    seeds: list[Word]


def predict_views(request: Request) -> Scores:
    package = package_labels()
    own = read_own_data(request.inputs, Attribute.VIEW, (record.word for record in package))
    package = [] if request.inputs.seeds else package
    seeds = own.seeds | {record.word: record for record in package if record.word not in own.seeds}
    # The package's glosses were written with the label in mind, so they serve only where there are no others.
    glosses = [*([] if own.wordnet.headwords else package), *own.seeds.values(), *own.candidates]
    dictionary = load_dictionary(own.wordnet, request.wiktionary).with_glosses(glosses)
    records, learnt_from = _scores(request, seeds, dictionary, own.candidates)
    return Scores(own.as_typed(records), learnt_from)


def best_view_system(dictionary: Dictionary, seeds: Collection[Word]) -> System:
    if not dictionary.wordnet.headwords:
        return best_system("with --wordnet none, nothing is downloaded unless you add --system default.")
    is_english = 2 * sum(word.language.startswith("en") for word in seeds) >= len(seeds)
    return best_system(None if is_english else "it reads only English.")


def _scores(request: Request, seeds: dict[Word, Record], dictionary: Dictionary, candidates: list[Record]) -> Scores:
    labels = _checked_views(seeds.values())
    system = request.system or best_view_system(dictionary, labels)
    expressions = {} if candidates else _all_expressions(dictionary)
    labelled = spellings_of_seeds(dictionary.wordnet, expressions, seeds) | seeds
    if not candidates:
        words = {*default_candidates(dictionary, expressions, system), *labelled} - seeds.keys()
        candidates = [Record(*word) for word in sorted(words) if word not in labelled or labelled[word].word in labels]

    log.info("Learning from %s seeds, and scoring %s candidates.", f"{len(labels):,}", f"{len(candidates):,}")
    words_in_order = list(dict.fromkeys(candidate.word for candidate in candidates))
    copies = {word: labelled[word] for word in words_in_order if word in labelled and labelled[word].word in labels}
    unseen = [word for word in words_in_order if word not in copies]
    model = _model(system, dictionary, request.corpus, labels, unseen)
    views = _predicted_views(model, labels, unseen)
    if request.views_only:
        return Scores(_records(candidates, {}, [*views.items(), *details.copied(copies)]), [*labelled])

    chosen = {word: view.text for word, view in views.items()}
    subjective_seeds = [seeds[word] for word in labels]
    detail_model = model if system is System.DEFAULT else view_model(System.LEXICAL, dictionary)
    findings = [
        *(details.with_reasons(views, dictionary, labels) if system is System.DEFAULT else views.items()),
        *details.copied(copies),
        *details.holders(detail_model, subjective_seeds, chosen),
        *details.polarities(detail_model, subjective_seeds, chosen),
    ]
    return Scores(_records(candidates, expressions, findings), [*labelled])


def _model(
    system: System, dictionary: Dictionary, corpus: Corpus | None, seeds: Labels, candidates: Sequence[Word]
) -> Classifier:
    if corpus and system in (System.LEXICAL, System.BERT):
        log.warning("The %s system does not read a corpus, so --corpus has no effect.", system)
    verbs = [word.lemma for word in (*seeds, *candidates) if is_expression(word)]
    resources = Resources(dictionary.wordnet, corpus, verbs=verbs)
    if system in (System.DEFAULT, System.LEXICAL):
        return view_model(system, dictionary, resources)
    if system is System.BERT:
        return Bert()
    nodes = [*filter(is_expression, seeds), *candidates]
    if system is System.PROPAGATION:
        if not resources.word2vec:
            raise InputError("Label propagation runs on a corpus's word vectors. Add --corpus PATH.")
        return Propagation(resources, nodes)
    unigrams = {word: view for word, view in seeds.items() if not is_expression(word)}
    features = ArticleFeatures(nodes, unigrams, dictionary, resources)
    if system is System.SVM:
        return ViewSvm(features)
    propagations = [Propagation(resources, nodes)] if resources.word2vec and unigrams else []
    return Mln(features, constraints=(features.similar, features.linked), propagations=propagations)


def _checked_views(seeds: Iterable[Record]) -> Labels:
    labels = two_views(seeds)
    for view in (View.ACTOR, View.SPEAKER):
        if view not in labels.values():
            raise InputError(f"No seed has the view {view}. Give seeds of both views, actor and speaker.")
    return labels


def _all_expressions(dictionary: Dictionary) -> Mapping[str, Sequence[str]]:
    if not any(headword.word.language == "en" for headword in dictionary.wordnet.headwords):
        raise InputError("Without an English wordnet there are no words to score. Add --candidates FILE.")
    return verbal_expressions(dictionary.wordnet)


def _predicted_views(model: Classifier, labels: Labels, words: Sequence[Word]) -> dict[Word, Assertion]:
    if not words:
        return {}
    speaker = model.fit(labels, labels.values()).predict_proba(words)[:, model.classes_.index(View.SPEAKER)]
    return dict(zip(words, map(details.view, speaker.tolist()), strict=True))


def _records(
    candidates: Sequence[Record], expressions: Mapping[str, Sequence[str]], findings: Iterable[tuple[Word, Assertion]]
) -> list[Record]:
    """Only what was found, and the user's own gloss. No dictionary's text goes into a record."""
    assertions = defaultdict(list)
    for word, assertion in findings:
        assertions[word].append(assertion)
    glosses = {candidate.word: candidate.definition for candidate in candidates}
    forms = {verb(lemma): tuple(spellings) for lemma, spellings in expressions.items() if spellings}
    others = (word for word in dict.fromkeys([*assertions, *forms]) if word not in glosses)
    return [
        Record(*word, assertions=tuple(assertions[word]), definition=glosses.get(word), forms=forms.get(word, ()))
        for word in [*(candidate.word for candidate in candidates), *others]
    ]
