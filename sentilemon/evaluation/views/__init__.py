"""The view article's experiments, with the default system beside the article's, and those on the shipped views."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sentilemon.builder.corpus import Corpus
from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import Dictionary, is_expression, kind_of, load_dictionary
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.learning.seeds import Inputs, read_own_data
from sentilemon.builder.learning.systems import System, best_system
from sentilemon.builder.views.bootstrap import best_view_system
from sentilemon.builder.views.labels import Labels, package_labels, two_views
from sentilemon.builder.views.model import view_model
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import InputError
from sentilemon.evaluation import ViewExperiment as Experiment
from sentilemon.evaluation import plots
from sentilemon.evaluation.agreement import agreement
from sentilemon.evaluation.reports import Report, Result
from sentilemon.evaluation.views import lexicon
from sentilemon.evaluation.views.article import LEARNING_CURVE, ArticleExperiments
from sentilemon.evaluation.views.protocol import Protocol, measures, of_kind
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, View
from sentilemon.lexicon.records import Record

log = logging.getLogger(__name__)
_MODEL_LABELLED = (
    "The article's systems are reimplementations, the labels are model-labelled, and the corpora and BERT-base only "
    "stand in for the article's, so no score here replicates its 69.6. Settings were chosen on a fixed third of the "
    "labels, which is trained on but never scored."
)
_NO_CORPUS = "Without --corpus, the corpus features, the distributional constraint and label propagation are left out."
_NO_DEFAULT = (
    "`lexical` stands in for `default`, and BERT is left out. They need English words, a wordnet and the "
    "extra `encoder`."
)
_REQUIREMENTS = (
    "All need labels of actor and speaker views. `propagation` needs --corpus, and `words` and `agreement` take no "
    "--gold or --wordnet."
)
_OWN_GLOSSES = "Glosses from the label file can give the label away, so only the row that says so uses them."


@dataclass(frozen=True)
class Setup:
    inputs: Inputs  # the seeds are the gold labels, and by default the package's expressions
    experiments: Collection[Experiment]
    corpora: Mapping[str, Corpus]
    wiktionary: Sequence[Path] = ()


def run_experiments(setup: Setup) -> Report:
    own = read_own_data(setup.inputs, Attribute.VIEW, (record.word for record in package_labels()))
    is_own = bool(setup.inputs.seeds)
    records = list(own.seeds.values()) if is_own else shipped.expression_labels()
    dictionary = load_dictionary(own.wordnet, setup.wiktionary)
    gold = two_views(records)
    system = best_view_system(dictionary, gold)
    verbs = [word.lemma for word in gold if is_expression(word)]
    corpora = {name: Resources(own.wordnet, corpus, verbs=verbs) for name, corpus in setup.corpora.items()}
    systems = _own_systems(records, dictionary, system, corpora)
    report = Report()
    for subset, wanted in (("expressions", True), ("words", False)):
        labels = {word: view for word, view in gold.items() if is_expression(word) == wanted}
        if not labels:
            continue
        protocol = _protocol(labels, held_out_only=not is_own)
        if not protocol.can_train_on():
            report.notes.append(f"The {len(labels)} {subset} are too few: each view needs a few dozen labels.")
        elif wanted:
            report.results += _on_expressions(ArticleExperiments(protocol, dictionary, corpora, systems), setup, system)
        elif Experiment.CLASSIFIERS in setup.experiments:
            report.results += _on_words(protocol, systems)
    if not is_own and setup.inputs.wordnet is None:
        report.results += _on_the_lexicon(dictionary, system, setup.experiments)
    if not report.results:
        raise InputError(f"None of the experiments could run. {' '.join(report.notes) or _REQUIREMENTS}")
    notes = {
        _MODEL_LABELLED: not is_own,
        _NO_CORPUS: not corpora,
        _NO_DEFAULT: system is not System.DEFAULT,
        _OWN_GLOSSES: any(row.system.endswith("own glosses") for row in report.results),
    }
    report.notes += [note for note, applies in notes.items() if applies]
    return report


def _protocol(gold: Labels, held_out_only: bool) -> Protocol:
    """Expressions are judged with the package's single words at hand, as the article's are with its own lexicon."""
    background = two_views(shipped.word_labels()) if all(map(is_expression, gold)) else {}
    return Protocol(gold, background, held_out_only)


def _own_systems(
    records: Sequence[Record], dictionary: Dictionary, system: System, corpora: Mapping[str, Resources]
) -> dict[str, Classifier]:
    systems: dict[str, Classifier] = {system.value: view_model(system, dictionary)}
    if any(record.definition for record in records):
        systems[f"{system}, own glosses"] = view_model(system, dictionary.with_glosses(records))
    if system is System.DEFAULT:
        if corpora:
            systems[f"{system}, corpus"] = view_model(system, dictionary, next(iter(corpora.values())))
        systems[System.LEXICAL.value] = view_model(System.LEXICAL, dictionary)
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


def _on_words(protocol: Protocol, systems: Mapping[str, Classifier]) -> Iterator[Result]:
    kinds = sorted(set(map(kind_of, protocol.gold)))
    for name, model in {**systems, "majority": protocol.majority()}.items():
        trial = protocol.run(model)
        subsets = {"words": trial} | {f"{kind}s": of_kind(trial, kind) for kind in kinds}
        yield from (
            Result("Single words", name, subset, part.split_size, measures(part))
            for subset, part in subsets.items()
            if part.splits
        )


def _on_the_lexicon(dictionary: Dictionary, system: System, experiments: Collection[Experiment]) -> Iterator[Result]:
    if Experiment.WORDS in experiments:
        log.info("Cross-validating on all the labels")
        yield from lexicon.cross_validated(system.value, view_model(system, dictionary))
        yield lexicon.opinion_word_choice(dictionary, system)
        yield lexicon.shipped_views()
    if Experiment.AGREEMENT in experiments:
        yield from agreement()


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
    trial = _protocol(gold, held_out_only=False).run(view_model(best_system(), dictionary))
    return [{each.word.lemma: View(each.guess) for each in split} for split in trial.splits]
