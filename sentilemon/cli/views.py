"""`sentilemon bootstrap views` and `sentilemon evaluate views`"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from sentilemon.builder.views.choices import Experiment, System
from sentilemon.cli.app import JsonOption, PlotsOption, bootstrap, evaluate
from sentilemon.cli.build import WordnetOption
from sentilemon.cli.corpus import CorpusOption, JobsOption, SchedulerOption, open_corpus, open_each_corpus
from sentilemon.cli.output import print_report
from sentilemon.cli.scoring import OutOption, SeedsOption, ShipOption, check_output, save_scores
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, View

WiktionaryOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A dump from kaikki.org, for more glosses and links. May be repeated."),
]


@bootstrap.command("views")
def bootstrap_views(
    seeds: SeedsOption = None,
    candidates: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score these words and expressions, with or without glosses.")
    ] = None,
    out: OutOption = None,
    system: Annotated[System | None, typer.Option(help="The classifier.", show_default="the best that can run")] = None,
    wordnet: WordnetOption = None,
    wiktionary: WiktionaryOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    ship: ShipOption = False,
) -> None:
    """Learn whose view a word conveys, from the package's labels and your decisions, and score the others."""
    from sentilemon.builder.views.bootstrap import Request, predict_views

    if ship and any((seeds, candidates, out, system, wordnet, wiktionary)):
        raise InputError("--ship takes no --seeds, --candidates, --out, --system, --wordnet or --wiktionary.")
    if out:
        check_output(out, [*(seeds or ()), *(wiktionary or ()), *(corpus or ()), candidates])
    request = Request(
        seeds=seeds or (),
        candidates=candidates,
        system=System.DEFAULT if ship else system,
        wordnet=wordnet,
        wiktionary=wiktionary or (),
        corpus=open_corpus(corpus, scheduler, jobs),
        decisions=not ship,
        views_only=out is not None,
    )
    records, seed_words = predict_views(request)
    path = save_scores(records, Attribute.VIEW, seed_words, out, ship)
    views = Counter(record.value(Attribute.VIEW) for record in records)
    print(f"Found {views[View.ACTOR]:,} actor views and {views[View.SPEAKER]:,} speaker views: {path}")


@evaluate.command("views")
def evaluate_views(
    gold: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use this label file in place of the package's labels.")
    ] = None,
    only: Annotated[list[Experiment] | None, typer.Option(help="Run only this experiment. May be repeated.")] = None,
    plots: PlotsOption = None,
    wordnet: WordnetOption = None,
    wiktionary: WiktionaryOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run the view article's experiments, with the default system beside the article's.

    Each --corpus is a corpus of its own for label propagation. The first one also supplies the features.
    """
    from sentilemon.builder.views.evaluation.experiments import Setup, draw_learning_curve, run_experiments

    corpora = open_each_corpus(corpus, scheduler, jobs)
    if plots:
        plots.mkdir(parents=True, exist_ok=True)
    report = run_experiments(Setup(gold, only or list(Experiment), corpora, wordnet, wiktionary or ()))
    if plots:
        draw_learning_curve(report, plots)
    print_report(report, as_json)
