"""Learn views from seeds, and predict them for other words and expressions."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder.corpus import Corpus
from sentilemon.builder.labels.decisions import decision_records
from sentilemon.builder.labels.files import read_labels
from sentilemon.builder.learning.spellings import as_typed, respelled
from sentilemon.builder.sources.expressions import verbal_expressions
from sentilemon.builder.views import details
from sentilemon.builder.views.candidates import default_candidates, spellings_of_seeds, verb
from sentilemon.builder.views.choices import System
from sentilemon.builder.views.dictionary import Dictionary, load_dictionary
from sentilemon.builder.views.labels import known_words, package_labels, two_views
from sentilemon.builder.views.learner import Labels, Learner
from sentilemon.builder.views.learners import best_system, make_learner
from sentilemon.builder.views.lexical import Lexical
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Assertion, Attribute, View, Word
from sentilemon.lexicon.records import Record

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    seeds: Sequence[Path] = ()  # none: the package's labels, and the user's decisions
    candidates: Path | None = None  # None: the verbal MWEs and the wordnet's opinion words
    system: System | None = None  # None: the best that can run
    wordnet: str | None = None
    wiktionary: Sequence[Path] = ()
    corpus: Corpus | None = None
    decisions: bool = True
    views_only: bool = False  # leave out holders, polarities, reasons and links


class Scores(NamedTuple):
    records: list[Record]  # one for each candidate, in their order; links and spellings of other expressions may follow
    seeds: list[Word]


def predict_views(request: Request) -> Scores:
    typed = read_labels(request.candidates) if request.candidates else []
    seeds, dictionary = _seeds_and_dictionary(request)
    candidates = respelled(typed, [*known_words(dictionary.wordnet), *seeds])
    records, learnt_from = _scores(request, seeds, dictionary.with_glosses(candidates), candidates)
    return Scores(as_typed(records[: len(typed)], typed) + records[len(typed) :], learnt_from)


def _scores(request: Request, seeds: dict[Word, Record], dictionary: Dictionary, candidates: list[Record]) -> Scores:
    labels = _checked_views(seeds.values())
    system = request.system or best_system(dictionary, labels)
    expressions = {} if candidates else _all_expressions(dictionary)
    labelled = spellings_of_seeds(dictionary.wordnet, expressions, seeds) | seeds
    if not candidates:
        words = {*default_candidates(dictionary, expressions, system), *labelled} - seeds.keys()
        candidates = [Record(*word) for word in sorted(words) if word not in labelled or labelled[word].word in labels]

    log.info("Learning from %s seeds, and scoring %s candidates.", f"{len(labels):,}", f"{len(candidates):,}")
    words_in_order = list(dict.fromkeys(candidate.word for candidate in candidates))
    copies = {word: labelled[word] for word in words_in_order if word in labelled and labelled[word].word in labels}
    unseen = [word for word in words_in_order if word not in copies]
    learner = make_learner(system, dictionary, request.corpus, labels, unseen)
    views = _predicted_views(learner, labels, unseen)
    if request.views_only:
        return Scores(_records(candidates, {}, [*views.items(), *details.copied(copies)]), [*labelled])

    chosen = {word: view.text for word, view in views.items()}
    subjective_seeds = [seeds[word] for word in labels]
    detail_learner = learner if system is System.DEFAULT else Lexical(dictionary)
    findings = [
        *(details.with_reasons(views, dictionary, labels) if system is System.DEFAULT else views.items()),
        *details.copied(copies),
        *details.holders(detail_learner, subjective_seeds, chosen),
        *details.polarities(detail_learner, subjective_seeds, chosen),
    ]
    if system is System.DEFAULT and request.wordnet is None:  # a link names a synset of WordNet 3.1
        defined = dictionary.with_glosses([*package_labels(), *candidates])
        findings += details.links(defined, [*map(verb, expressions)] or words_in_order)
    return Scores(_records(candidates, expressions, findings), [*labelled])


def _seeds_and_dictionary(request: Request) -> tuple[dict[Word, Record], Dictionary]:
    """Where two sources label a word, the first one wins."""
    own = [record for path in request.seeds for record in read_labels(path, Attribute.VIEW)]
    if not request.seeds and request.decisions:
        own = [record for record in decision_records() if record.value(Attribute.VIEW)]
    dictionary = load_dictionary(load_wordnet(request.wordnet), request.wiktionary)
    own = respelled(own, known_words(dictionary.wordnet))
    package = [] if request.seeds else package_labels()
    seeds: dict[Word, Record] = {}
    for record in own + package:
        seeds.setdefault(record.word, record)
    # The package's definitions were written with the label in mind, so they serve only where there are no others.
    return seeds, dictionary.with_glosses([*([] if dictionary.wordnet.headwords else package), *own])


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


def _predicted_views(learner: Learner, labels: Labels, words: Sequence[Word]) -> dict[Word, Assertion]:
    chances = learner.predict(labels, words) if words else []
    return {word: details.view(each[View.SPEAKER]) for word, each in zip(words, chances, strict=True)}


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
