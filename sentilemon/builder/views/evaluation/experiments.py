"""Choose the labels, the systems and the experiments, and gather the results."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sentilemon.builder import plots
from sentilemon.builder.corpus import Corpus
from sentilemon.builder.labels.files import read_labels
from sentilemon.builder.learning import pretrained
from sentilemon.builder.learning.spellings import respelled
from sentilemon.builder.results import Report, Result
from sentilemon.builder.views.candidates import subjectivity_learner
from sentilemon.builder.views.choices import Experiment, System
from sentilemon.builder.views.dictionary import Dictionary, is_expression, kind_of, load_dictionary
from sentilemon.builder.views.evaluation import lexicon
from sentilemon.builder.views.evaluation.article import LEARNING_CURVE, ArticleExperiments
from sentilemon.builder.views.evaluation.protocol import Majority, Protocol, is_development
from sentilemon.builder.views.labels import known_words, two_views
from sentilemon.builder.views.learner import Labels, Learner
from sentilemon.builder.views.learners import best_system, default_learner
from sentilemon.builder.views.lexical import Lexical
from sentilemon.builder.views.usage import Usage, expressions_to_find
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, View
from sentilemon.lexicon.records import Record

log = logging.getLogger(__name__)
_MODEL_LABELLED = (
    "The labels are model-labelled, and the corpora and BERT-base only stand in for the article's, so no score here "
    "replicates its 69.6. Settings were chosen on a fixed third of the labels, which is trained on but never scored."
)
_NO_CORPUS = "Without --corpus, the corpus features, the distributional constraint and label propagation are left out."
_NO_DEFAULT = (
    "`lexical` stands in for `default`, and BERT and the links are left out. They need English words, a wordnet and "
    f"the extra: {pretrained.INSTALL_HINT}"
)
_REQUIREMENTS = (
    "All need labels of actor and speaker views. `propagation` needs --corpus, `links` the encoder, and `words`, "
    "`links` and `agreement` take no --gold or --wordnet."
)
_OWN_GLOSSES = "Glosses from the label file can give the label away, so only the row that says so uses them."


@dataclass(frozen=True)
class Setup:
    gold: Path | None  # None: the package's expressions
    experiments: Collection[Experiment]
    corpora: Mapping[str, Corpus]
    wordnet: str | None = None
    wiktionary: Sequence[Path] = ()


def run_experiments(setup: Setup) -> Report:
    records = read_labels(setup.gold, Attribute.VIEW) if setup.gold else shipped.expression_labels()
    dictionary = load_dictionary(load_wordnet(setup.wordnet), setup.wiktionary)
    records = respelled(records, known_words(dictionary.wordnet))
    gold = two_views(records)
    system = best_system(dictionary, gold)
    expressions = expressions_to_find(dictionary.wordnet, gold) if setup.corpora else {}
    corpora = {name: Usage(corpus, expressions) for name, corpus in setup.corpora.items()}
    systems = _own_systems(records, dictionary, system, corpora)
    report = Report()
    for subset, wanted in (("expressions", True), ("words", False)):
        labels = {word: view for word, view in gold.items() if is_expression(word) == wanted}
        if not labels:
            continue
        protocol = _protocol(labels, skip_development=not setup.gold)
        if not protocol.can_train_on():
            report.notes.append(f"The {len(labels)} {subset} are too few: each view needs a few dozen labels.")
        elif wanted:
            report.results += _on_expressions(ArticleExperiments(protocol, dictionary, corpora, systems), setup, system)
        elif Experiment.CLASSIFIERS in setup.experiments:
            report.results += _on_words(protocol, systems)
    if not setup.gold and setup.wordnet is None:
        report.results += _on_the_lexicon(dictionary, system, setup.experiments)
    if not report.results:
        raise InputError(f"None of the experiments could run. {' '.join(report.notes) or _REQUIREMENTS}")
    notes = {
        _MODEL_LABELLED: not setup.gold,
        _NO_CORPUS: not corpora,
        _NO_DEFAULT: system is not System.DEFAULT,
        _OWN_GLOSSES: any(row.system.endswith("own glosses") for row in report.results),
    }
    report.notes += [note for note, applies in notes.items() if applies]
    return report


def _protocol(gold: Labels, skip_development: bool) -> Protocol:
    """Expressions are judged with the package's single words at hand, as the article's are with its own lexicon."""
    background = two_views(shipped.word_labels()) if all(map(is_expression, gold)) else {}
    return Protocol(gold, background, lambda word: not (skip_development and is_development(word)))


def _own_systems(
    records: Sequence[Record], dictionary: Dictionary, system: System, corpora: Mapping[str, Usage]
) -> dict[str, Learner]:
    make = default_learner if system is System.DEFAULT else Lexical
    systems: dict[str, Learner] = {system.value: make(dictionary)}
    if any(record.definition for record in records):
        systems[f"{system}, own glosses"] = make(dictionary.with_glosses(records))
    if system is System.DEFAULT:
        if corpora:
            systems[f"{system}, corpus"] = default_learner(dictionary, next(iter(corpora.values())))
        systems[System.LEXICAL.value] = Lexical(dictionary)
    return systems


def _on_expressions(experiments: ArticleExperiments, setup: Setup, system: System) -> Iterator[Result]:
    if Experiment.CLASSIFIERS in setup.experiments or Experiment.BERT in setup.experiments:
        log.info("Comparing the classifiers")
        yield from experiments.classifiers(Experiment.BERT in setup.experiments and system is System.DEFAULT)
    for experiment, run in (
        (Experiment.FEATURES, experiments.features),
        (Experiment.CURVE, experiments.learning_curve),
        (Experiment.PROPAGATION, experiments.propagation),
    ):
        if experiment in setup.experiments:
            log.info("Running the experiment `%s`", experiment)
            yield from run()


def _on_words(protocol: Protocol, systems: Mapping[str, Learner]) -> Iterator[Result]:
    kinds = sorted(set(map(kind_of, protocol.gold)))
    for name, learner in {**systems, "majority": Majority(protocol.gold)}.items():
        trial = protocol.run(learner)
        subsets = {"words": trial} | {f"{kind}s": trial.of_kind(kind) for kind in kinds}
        yield from (
            Result("Single words", name, subset, part.size, part.measures())
            for subset, part in subsets.items()
            if part.splits
        )


def _on_the_lexicon(dictionary: Dictionary, system: System, experiments: Collection[Experiment]) -> Iterator[Result]:
    if Experiment.WORDS in experiments:
        log.info("Cross-validating on all the labels")
        learner = default_learner(dictionary) if system is System.DEFAULT else Lexical(dictionary)
        yield from lexicon.cross_validated(system.value, learner)
        yield lexicon.opinion_word_choice(system.value, subjectivity_learner(dictionary, system), dictionary.wordnet)
    if Experiment.LINKS in experiments and system is System.DEFAULT:
        log.info("Linking WordNet's own expressions")
        yield from lexicon.links(dictionary.with_glosses(shipped.expression_labels()))
    if Experiment.AGREEMENT in experiments:
        yield from lexicon.agreement()


def draw_learning_curve(report: Report, folder: Path) -> None:
    lines: dict[str, dict[float, float]] = defaultdict(dict)
    for row in report.results:
        share, score = row.measures.get("training_share"), row.measures.get("macro_f1")
        if row.experiment == LEARNING_CURVE and isinstance(share, float) and isinstance(score, float):
            lines[row.system][100 * share] = score
    if lines:
        plots.draw_lines(folder / "views-learning-curve.svg", {"Expressions": lines}, "% for training", "macro-F1")


def unseen_views() -> list[dict[str, View]]:
    """For each of the ten splits, the predicted view of each labelled expression that was not trained on."""
    gold = two_views(shipped.expression_labels())
    dictionary = load_dictionary(load_wordnet(None))
    learner = default_learner(dictionary) if pretrained.is_installed() else Lexical(dictionary)
    trial = _protocol(gold, skip_development=False).run(learner)
    return [{verdict.word.lemma: View(verdict.guess) for verdict in split} for split in trial.splits]
