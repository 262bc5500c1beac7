"""Choose the labels, the systems and the experiments, and gather the results."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sentilemon.builder import plots, pretrained
from sentilemon.builder.corpus import Corpus
from sentilemon.builder.labelfiles import read_labels
from sentilemon.builder.results import Report, Result
from sentilemon.builder.views.candidates import subjectivity_learner
from sentilemon.builder.views.choices import Experiment, System
from sentilemon.builder.views.dictionary import Dictionary, is_expression, kind_of, load_dictionary
from sentilemon.builder.views.evaluation import lexicon
from sentilemon.builder.views.evaluation.article import LEARNING_CURVE, ArticleExperiments
from sentilemon.builder.views.evaluation.protocol import Majority, Protocol, is_development
from sentilemon.builder.views.labels import two_views
from sentilemon.builder.views.learner import Learner
from sentilemon.builder.views.learners import best_system, default_learner
from sentilemon.builder.views.lexical import Lexical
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
    gold = two_views(records)
    dictionary = load_dictionary(load_wordnet(setup.wordnet), setup.wiktionary)
    system = best_system(dictionary, gold)
    report = Report(notes=[] if setup.gold else [_MODEL_LABELLED])
    for subset, wanted in (("expressions", True), ("words", False)):
        chosen = [record for record in records if record.word in gold and is_expression(record.word) == wanted]
        protocol = _protocol(chosen, is_package=not setup.gold)
        if not protocol.can_train_on():
            report.notes += [f"The {len(chosen)} {subset} are too few, or too one-sided, for 20% samples."] * bool(
                chosen
            )
        elif wanted:
            report.results += _on_expressions(protocol, chosen, dictionary, system, setup)
            report.notes += [_NO_CORPUS] * (not setup.corpora)
        elif Experiment.CLASSIFIERS in setup.experiments:
            report.results += _on_words(protocol, _own_systems(chosen, dictionary, system, setup))
    if not setup.gold and setup.wordnet is None:
        report.results += _on_the_lexicon(dictionary, system, setup.experiments)
    if not report.results:
        reason = " ".join(report.notes[not setup.gold :]) or "They need the package's own labels and WordNet 3.1."
        raise InputError(f"None of the experiments could run. {reason} Each view needs a few dozen labels.")
    report.notes += [_OWN_GLOSSES] * any(row.system.endswith("own glosses") for row in report.results)
    return report


def _protocol(records: Sequence[Record], is_package: bool) -> Protocol:
    """Expressions are judged with the package's single words at hand, as the article's are with its own lexicon."""
    gold = two_views(records)
    background = two_views(shipped.word_labels()) if all(map(is_expression, gold)) else {}
    return Protocol(gold, background, lambda word: not (is_package and is_development(word)))


def _own_systems(records: Sequence[Record], dictionary: Dictionary, system: System, setup: Setup) -> dict[str, Learner]:
    make = default_learner if system is System.DEFAULT else Lexical
    systems: dict[str, Learner] = {system.value: make(dictionary)}
    if any(record.definition for record in records):
        systems[f"{system}, own glosses"] = make(dictionary.with_glosses(records))
    if system is System.DEFAULT:
        for corpus in [*setup.corpora.values()][:1]:
            systems[f"{system}, corpus"] = default_learner(dictionary, corpus, [record.word for record in records])
        systems[System.LEXICAL.value] = Lexical(dictionary)
    return systems


def _on_expressions(
    protocol: Protocol, records: Sequence[Record], dictionary: Dictionary, system: System, setup: Setup
) -> Iterator[Result]:
    experiments = ArticleExperiments(
        protocol, dictionary, setup.corpora, _own_systems(records, dictionary, system, setup)
    )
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
    trial = Protocol(gold, two_views(shipped.word_labels())).run(learner)
    return [{verdict.word.lemma: View(verdict.guess) for verdict in split} for split in trial.splits]
