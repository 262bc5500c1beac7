"""The shifter article's experiments, with the default system beside the article's, and those on what it adds."""

import logging
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from sentilemon.builder.shifters.labels import Task
from sentilemon.evaluation import ShifterExperiment as Experiment
from sentilemon.evaluation.reports import Report, Result
from sentilemon.evaluation.shifters import attributes, bootstrapping, classifiers, sentiment
from sentilemon.evaluation.shifters.gold import GoldStandard

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

log = logging.getLogger(__name__)

_EXPERIMENTS: dict[Experiment, Callable[[GoldStandard], Iterable[Result]]] = {
    Experiment.FEATURES: classifiers.ranked_features,
    Experiment.CLASSIFIERS: classifiers.cross_validation,
    Experiment.CURVES: classifiers.learning_curves,
    Experiment.BOOTSTRAPPING: bootstrapping.verification,
    Experiment.SENSES: attributes.senses,
    Experiment.DIRECTION: attributes.direction,
    Experiment.SCOPES: attributes.scopes,
    Experiment.POLARITY: sentiment.experiments,
    Experiment.STARTER: attributes.starter,
}


def run_experiments(
    task: Task, corpus: "Corpus | None", experiments: Collection[Experiment], shuffles: int, plots: Path | None = None
) -> Report:
    gold = GoldStandard(task, corpus, shuffles, plots)
    report = Report(notes=gold.notes)
    for experiment, run in _EXPERIMENTS.items():
        if experiment in experiments:
            log.info("Experiment: %s", experiment)
            results = list(run(gold))
            report.results += results
            if not results:
                report.notes.append(f"The experiment `{experiment}` is left out: these labels lack what it tests on.")
    return report
