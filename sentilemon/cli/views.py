"""`sentilemon bootstrap views` and `sentilemon evaluate views`"""

import logging
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from sentilemon.builder.views.choices import Experiment, System
from sentilemon.cli.app import JsonOption, PlotsOption, bootstrap, evaluate
from sentilemon.cli.build import WordnetOption
from sentilemon.cli.corpus import CorpusOption, JobsOption, SchedulerOption, open_corpus
from sentilemon.cli.output import print_report
from sentilemon.cli.shifters import check_output
from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, View
from sentilemon.lexicon.records import write_records

log = logging.getLogger(__name__)

WiktionaryOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A dump from kaikki.org, for more glosses and links. May be repeated."),
]


@bootstrap.command("views")
def bootstrap_views(
    seeds: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Learn from this label file alone. May be repeated; the first one wins."),
    ] = None,
    candidates: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score these words and expressions, with or without glosses.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write CSV here, and change nothing else.")] = None,
    system: Annotated[System | None, typer.Option(help="The classifier.", show_default="the best that can run")] = None,
    wordnet: WordnetOption = None,
    wiktionary: WiktionaryOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    ship: Annotated[bool, typer.Option(hidden=True, help="Write the package's own scores.")] = False,
) -> None:
    """Learn whose view a word conveys, from the package's labels and your decisions, and score the others."""
    from sentilemon.builder.scores import scores_path, write_score_table
    from sentilemon.builder.trained import note_training_words
    from sentilemon.builder.views.bootstrap import Request, predict_views

    if ship and any((seeds, candidates, out, system, wordnet, wiktionary)):
        raise InputError("--ship takes no --seeds, --candidates, --out, --system, --wordnet or --wiktionary.")
    if out:
        check_output(out, [*(seeds or ()), *(wiktionary or ()), *filter(None, [candidates])])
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
    path = out or (shipped.VIEW_SCORES if ship else scores_path(Attribute.VIEW))
    if out:
        write_score_table(path, records, Attribute.VIEW)
    elif ship:
        write_records(path, records, compression=9)
    else:
        note_training_words(Attribute.VIEW, seed_words)
        write_records(path, records)
        log.info("The next `sentilemon build` puts these scores into an edition.")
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

    corpora = {str(path): opened for path in corpus or () if (opened := open_corpus([path], scheduler, jobs))}
    if plots:
        plots.mkdir(parents=True, exist_ok=True)
    report = run_experiments(Setup(gold, only or list(Experiment), corpora, wordnet, wiktionary or ()))
    if plots:
        draw_learning_curve(report, plots)
    print_report(report, as_json)
