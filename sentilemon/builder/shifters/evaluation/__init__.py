"""The shifter article's experiments, with the default system beside the article's, and those on what it adds."""

import logging
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from sentilemon.builder.results import Report, Result
from sentilemon.builder.shifters.choices import Experiment
from sentilemon.builder.shifters.evaluation import bootstrapping, classifiers, details, features
from sentilemon.builder.shifters.evaluation.bench import Bench
from sentilemon.builder.shifters.task import Task

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

log = logging.getLogger(__name__)

_EXPERIMENTS: dict[Experiment, Callable[[Bench], Iterable[Result]]] = {
    Experiment.FEATURES: features.precision_at_ranks,
    Experiment.CLASSIFIERS: classifiers.cross_validation,
    Experiment.CURVES: classifiers.learning_curves,
    Experiment.BOOTSTRAPPING: bootstrapping.verification,
    Experiment.SENSES: details.senses,
    Experiment.DIRECTION: details.direction,
    Experiment.POLARITY: details.polarity,
}


def run_experiments(
    task: Task, corpus: "Corpus | None", experiments: Collection[Experiment], shuffles: int, plots: Path | None = None
) -> Report:
    bench = Bench(task, corpus, shuffles, plots)
    report = Report(notes=bench.notes)
    for experiment, run in _EXPERIMENTS.items():
        if experiment in experiments:
            log.info("Experiment: %s", experiment)
            results = list(run(bench))
            report.results += results
            if not results:
                report.notes.append(f"The experiment `{experiment}` is left out: these labels lack what it tests on.")
    return report
