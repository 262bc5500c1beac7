"""`sentilemon evaluate`"""

import json
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sentilemon.builder.learning.systems import System, best_system
from sentilemon.builder.sources.sampling import Part
from sentilemon.cli.app import EditionOption, EncodingOption, JsonOption, evaluate
from sentilemon.cli.build import WordnetOption
from sentilemon.cli.output import print_table
from sentilemon.cli.training import (
    CorpusOption,
    JobsOption,
    SchedulerOption,
    WiktionaryOption,
    open_corpus,
    open_each_corpus,
)
from sentilemon.evaluation import ShifterExperiment, ViewExperiment
from sentilemon.evaluation.reports import Report
from sentilemon.lexicon.reader import Lexicon

if TYPE_CHECKING:
    from sentilemon.builder.learning.seeds import Inputs

_ONLY = typer.Option(help="Run only this experiment. May be repeated.")


def _with_folder(folder: Path | None) -> Path | None:
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    return folder


GoldOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Test on your own labels.", show_default=False)]
PlotsOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Draw the plots into this folder.", callback=_with_folder)
]
PartOption = Annotated[Part, typer.Option(help="Which half of each data set to measure. A --gold file is used whole.")]
QuickOption = Annotated[
    bool, typer.Option("--quick", help="Measure only the built-in analyser on one edition, without peers.")
]


@evaluate.command()
def shifters(
    gold: GoldOption = None,
    only: Annotated[list[ShifterExperiment] | None, _ONLY] = None,
    shuffles: Annotated[int, typer.Option(min=1, help="How many ten-fold cross-validations to average.")] = 3,
    plots: PlotsOption = None,
    wordnet: WordnetOption = None,
    encoding: EncodingOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run the shifter article's experiments, with the default system beside the article's."""
    from sentilemon.builder.shifters.labels import read_task
    from sentilemon.evaluation.shifters import run_experiments

    task, texts = read_task(_inputs(gold, wordnet, encoding)), open_corpus(corpus, scheduler, jobs)
    _print_report(run_experiments(task, texts, only or list(ShifterExperiment), shuffles, plots), as_json)


@evaluate.command()
def views(
    gold: GoldOption = None,
    only: Annotated[list[ViewExperiment] | None, _ONLY] = None,
    plots: PlotsOption = None,
    wordnet: WordnetOption = None,
    wiktionary: WiktionaryOption = None,
    encoding: EncodingOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run the view article's experiments, with the default system beside the article's.

    Each --corpus is a corpus of its own for label propagation. The first one also supplies the features.
    """
    from sentilemon.evaluation.views import Setup, draw_learning_curve, run_experiments

    inputs, corpora = _inputs(gold, wordnet, encoding), open_each_corpus(corpus, scheduler, jobs)
    report = run_experiments(Setup(inputs, only or list(ViewExperiment), corpora, wiktionary or ()))
    if plots:
        draw_learning_curve(report, plots)
    _print_report(report, as_json)


@evaluate.command()
def review(
    gold: GoldOption = None,
    system: Annotated[
        Literal["default", "lexical"] | None,
        typer.Option(help="The classifier beside the SVM.", show_default="the best that can run"),
    ] = None,
    runs: Annotated[int, typer.Option(min=1, help="How many random seed sets to average over.")] = 5,
    plots: PlotsOption = None,
    wordnet: WordnetOption = None,
    encoding: EncodingOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Simulate the review loop, and count the checks that it takes to find the shifters."""
    from sentilemon.evaluation.review import evaluate_review

    inputs, texts = _inputs(gold, wordnet, encoding), open_corpus(corpus, scheduler, jobs)
    _print_report(evaluate_review(inputs, texts, System(system) if system else best_system(), runs, plots), as_json)


@evaluate.command()
def phrases(
    gold: GoldOption = None,
    part: PartOption = Part.TEST,
    quick: QuickOption = False,
    edition: EditionOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure shifted polarity in phrases, and the scores of whole reviews."""
    from sentilemon.evaluation.annotation import evaluate_own_phrases, evaluate_phrases
    from sentilemon.evaluation.annotation.annotators import Annotators

    annotators = Annotators(Lexicon.open(edition), quick=quick)
    _print_report(
        evaluate_own_phrases(annotators, gold, encoding) if gold else evaluate_phrases(annotators, part), as_json
    )


@evaluate.command()
def holders(
    gold: GoldOption = None,
    part: PartOption = Part.TEST,
    quick: QuickOption = False,
    edition: EditionOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure the matching of multiword expressions, and their opinion holders."""
    from sentilemon.evaluation.annotation import evaluate_holders, evaluate_own_holders
    from sentilemon.evaluation.annotation.annotators import Annotators

    annotators = Annotators(Lexicon.open(edition), quick=quick)
    _print_report(
        evaluate_own_holders(annotators, gold, encoding) if gold else evaluate_holders(annotators, part), as_json
    )


def _inputs(gold: Path | None, wordnet: str | None, encoding: str | None) -> "Inputs":
    from sentilemon.builder.learning.seeds import Inputs

    return Inputs([gold] if gold else [], wordnet=wordnet, encoding=encoding)


def _print_report(report: Report, as_json: bool) -> None:
    """An evaluation's results: one table an experiment, or JSON."""
    if as_json:
        print(json.dumps(report.as_dict()))
        return
    for experiment, group in groupby(report.results, lambda result: result.experiment):
        results = list(group)
        names = list(dict.fromkeys(name for result in results for name in result.measures))
        rows = (
            [result.system, result.subset, result.n, *(_figure(result.measures.get(name)) for name in names)]
            for result in results
        )
        print_table(["system", "subset", "n", *names], rows, experiment)
    for note in report.notes:
        print(note)


def _figure(value: object) -> object:
    """Scores get one decimal, and probabilities three significant digits."""
    if not isinstance(value, float):
        return value
    return f"{value:.3g}" if 0 < abs(value) < 1 else f"{value:.1f}"
