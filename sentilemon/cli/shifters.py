"""`sentilemon bootstrap shifters` and `sentilemon evaluate shifters`"""

from pathlib import Path
from typing import Annotated

import typer

from sentilemon.builder.shifters.choices import Experiment, System
from sentilemon.cli.app import JsonOption, PlotsOption, bootstrap, evaluate
from sentilemon.cli.build import WordnetOption
from sentilemon.cli.corpus import CorpusOption, JobsOption, SchedulerOption, open_corpus
from sentilemon.cli.output import print_report
from sentilemon.cli.scoring import OutOption, SeedsOption, ShipOption, check_output, save_scores
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute


@bootstrap.command("shifters")
def bootstrap_shifters(
    seeds: SeedsOption = None,
    candidates: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score these words, in place of the wordnet's.")
    ] = None,
    out: OutOption = None,
    system: Annotated[
        System | None, typer.Option(help="The classifier.", show_default="the best that is installed")
    ] = None,
    wordnet: WordnetOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    ship: ShipOption = False,
) -> None:
    """Learn which words shift polarity, from the published labels and your decisions, and score every word."""
    from sentilemon.builder.shifters.scoring import Details, best_system, score
    from sentilemon.builder.shifters.task import read_task

    if ship and any((seeds, candidates, out, wordnet, system is System.SVM)):
        raise InputError("--ship takes no --seeds, --candidates, --out, --wordnet or --system svm.")
    if out:
        check_output(out, [*(seeds or ()), *(corpus or ()), candidates])
    task = read_task(seeds or (), candidates, wordnet, with_decisions=not ship)
    # Polarity owes nothing to shifter labels, so the shipped scores already have it for WordNet 3.1.
    details = Details(polarity=ship or bool(wordnet and not seeds), for_shipping=ship)
    system = system or (System.DEFAULT if ship else best_system())
    records = score(task, system, open_corpus(corpus, scheduler, jobs), None if out else details)
    path = save_scores(records, Attribute.SHIFTER, task.labels, out, ship)
    shifters = sum(record.value(Attribute.SHIFTER) is True for record in records)
    print(f"Scored {len(records):,} words with the system `{system}`, and found {shifters:,} shifters: {path}")


@evaluate.command("shifters")
def evaluate_shifters(
    gold: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use this label file in place of the published labels.")
    ] = None,
    only: Annotated[list[Experiment] | None, typer.Option(help="Run only this experiment. May be repeated.")] = None,
    shuffles: Annotated[int, typer.Option(min=1, help="How many ten-fold cross-validations to average.")] = 3,
    plots: PlotsOption = None,
    wordnet: WordnetOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run the shifter article's experiments, with the default system beside the article's."""
    from sentilemon.builder.shifters.evaluation import run_experiments
    from sentilemon.builder.shifters.task import read_task

    task = read_task([gold] if gold else [], None, wordnet, with_decisions=False)
    if plots:
        plots.mkdir(parents=True, exist_ok=True)
    report = run_experiments(task, open_corpus(corpus, scheduler, jobs), only or list(Experiment), shuffles, plots)
    print_report(report, as_json)
