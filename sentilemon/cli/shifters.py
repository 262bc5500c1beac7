"""`sentilemon bootstrap shifters` and `sentilemon evaluate shifters`"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from sentilemon.builder.shifters.choices import Experiment, System
from sentilemon.cli.app import JsonOption, PlotsOption, bootstrap, evaluate
from sentilemon.cli.build import WordnetOption
from sentilemon.cli.corpus import CorpusOption, JobsOption, SchedulerOption, open_corpus
from sentilemon.cli.output import print_report
from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute
from sentilemon.lexicon.records import write_records

log = logging.getLogger(__name__)


@bootstrap.command("shifters")
def bootstrap_shifters(
    seeds: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Learn from this label file alone. May be repeated; the first one wins."),
    ] = None,
    candidates: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score these words, in place of the wordnet's.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write CSV here, and change nothing else.")] = None,
    system: Annotated[
        System | None, typer.Option(help="The classifier.", show_default="the best that is installed")
    ] = None,
    wordnet: WordnetOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    ship: Annotated[bool, typer.Option(hidden=True, help="Write the package's own scores.")] = False,
) -> None:
    """Learn which words shift polarity, from the published labels and your decisions, and score every word."""
    from sentilemon.builder.scores import scores_path, write_score_table
    from sentilemon.builder.shifters.scoring import Details, best_system, score
    from sentilemon.builder.shifters.task import read_task
    from sentilemon.builder.trained import note_training_words

    if ship and any((seeds, candidates, out, wordnet, system is System.SVM)):
        raise InputError("--ship takes no --seeds, --candidates, --out, --wordnet or --system svm.")
    if out:
        check_output(out, [*(seeds or ()), *filter(None, [candidates])])
    task = read_task(seeds or (), candidates, wordnet, with_decisions=not ship)
    # Polarity owes nothing to shifter labels, so the shipped scores already have it for WordNet 3.1.
    details = Details(polarity=ship or bool(wordnet and not seeds), explain_near_misses=not ship)
    system = system or (System.DEFAULT if ship else best_system())
    records = score(task, system, open_corpus(corpus, scheduler, jobs), None if out else details)
    path = out or (shipped.SHIFTER_SCORES if ship else scores_path(Attribute.SHIFTER))
    if out:
        write_score_table(path, records, Attribute.SHIFTER)
    elif ship:
        write_records(path, records, compression=9)
    else:
        note_training_words(Attribute.SHIFTER, task.labels)
        write_records(path, records)
        log.info("The next `sentilemon build` puts these scores into an edition.")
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


def check_output(out: Path, inputs: list[Path]) -> None:
    """Fail before the training rather than after it."""
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"Cannot write {out}. --out takes the name of a file in a folder that exists.")
    if out.resolve() in {path.resolve() for path in inputs}:
        raise InputError(f"--out would overwrite {out}, which is also an input. Choose another name.")
