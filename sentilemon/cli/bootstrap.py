"""`sentilemon bootstrap`"""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from sentilemon.builder.learning.systems import System, best_system
from sentilemon.cli.app import EditionOption, EncodingOption, bootstrap
from sentilemon.cli.build import WordnetOption
from sentilemon.cli.training import CorpusOption, JobsOption, SchedulerOption, WiktionaryOption, open_corpus
from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, View, Word
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.records import Record, write_records

log = logging.getLogger(__name__)
_SHIPPED = {Attribute.SHIFTER: shipped.SHIFTER_SCORES, Attribute.VIEW: shipped.VIEW_SCORES}
_SYSTEM = typer.Option(help="The classifier.", show_default="the best that can run")

SeedsOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Learn from this label file alone. May be repeated; the first one wins."),
]
CandidatesOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Score these words and expressions, with or without glosses.")
]
OutOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write CSV here, and change nothing else.")]
ShipOption = Annotated[bool, typer.Option(hidden=True, help="Write the package's own scores.")]


@bootstrap.command()
def shifters(
    seeds: SeedsOption = None,
    candidates: CandidatesOption = None,
    out: OutOption = None,
    system: Annotated[Literal["default", "lexical", "svm"] | None, _SYSTEM] = None,
    wordnet: WordnetOption = None,
    encoding: EncodingOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    ship: ShipOption = False,
) -> None:
    """Learn which words shift polarity, from the published labels and your decisions, and score every word."""
    from sentilemon.builder.learning.seeds import Inputs
    from sentilemon.builder.shifters.bootstrap import Details, score
    from sentilemon.builder.shifters.labels import read_task

    if ship and any((seeds, candidates, out, wordnet, system == "svm")):
        raise InputError("--ship takes no --seeds, --candidates, --out, --wordnet or --system svm.")
    if out:
        check_output(out, [*(seeds or ()), *(corpus or ()), candidates])
    task = read_task(Inputs(seeds or (), candidates, wordnet, encoding, decisions=not ship))
    # Sentiment does not depend on shifter labels, so the shipped scores already have it for WordNet 3.1.
    details = Details(sentiment=ship or bool(wordnet and not seeds), for_shipping=ship)
    chosen = System(system) if system else System.DEFAULT if ship else best_system()
    records = score(task, chosen, open_corpus(corpus, scheduler, jobs), None if out else details)
    path = _save_scores(records, Attribute.SHIFTER, task.labels, out, ship)
    found = sum(record.value(Attribute.SHIFTER) is True for record in records)
    print(f"Scored {len(records):,} words with the system `{chosen}`, and found {found:,} shifters: {path}")


@bootstrap.command()
def views(
    seeds: SeedsOption = None,
    candidates: CandidatesOption = None,
    out: OutOption = None,
    system: Annotated[System | None, _SYSTEM] = None,
    wordnet: WordnetOption = None,
    wiktionary: WiktionaryOption = None,
    encoding: EncodingOption = None,
    corpus: CorpusOption = None,
    scheduler: SchedulerOption = None,
    jobs: JobsOption = None,
    ship: ShipOption = False,
) -> None:
    """Learn whose view a word conveys, from the package's labels and your decisions, and score the others."""
    from sentilemon.builder.learning.seeds import Inputs
    from sentilemon.builder.views.bootstrap import Request, predict_views

    if ship and any((seeds, candidates, out, system, wordnet, wiktionary)):
        raise InputError("--ship takes no --seeds, --candidates, --out, --system, --wordnet or --wiktionary.")
    if out:
        check_output(out, [*(seeds or ()), *(wiktionary or ()), *(corpus or ()), candidates])
    request = Request(
        Inputs(seeds or (), candidates, wordnet, encoding, decisions=not ship),
        system=System.DEFAULT if ship else system,
        wiktionary=wiktionary or (),
        corpus=open_corpus(corpus, scheduler, jobs),
        views_only=out is not None,
    )
    records, seed_words = predict_views(request)
    path = _save_scores(records, Attribute.VIEW, seed_words, out, ship)
    found = Counter(record.value(Attribute.VIEW) for record in records)
    print(f"Found {found[View.ACTOR]:,} actor views and {found[View.SPEAKER]:,} speaker views: {path}")


@bootstrap.command("weights")
def bootstrap_weights(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the CSV.")],
    edition: EditionOption = None,
) -> None:
    """Learn from the labelled reviews how much each word adds to a score. This makes the package's weights.csv."""
    from sentilemon.builder.weights import learn_weights, training_reviews, write_weights

    check_output(out, ())
    weights = learn_weights(Lexicon.open(edition), list(training_reviews()))
    write_weights(out, weights)
    print(f"Learned the weights of {len(weights):,} entries: {out}")


def check_output(out: Path, inputs: Iterable[Path | None]) -> None:
    """Fail before the training rather than after it."""
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"Cannot write {out}. --out takes the name of a file in a folder that exists.")
    if out.resolve() in {path.resolve() for path in inputs if path}:
        raise InputError(f"--out would overwrite {out}, which is also an input. Choose another name.")
    if out.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(f"--out writes CSV, which a spreadsheet would refuse as {out.name}. End the name in .csv.")


def _save_scores(
    records: Sequence[Record], attribute: Attribute, seeds: Iterable[Word], out: Path | None, ship: bool
) -> Path:
    """Write to `out`, to the package, or else to where the next `build` reads them."""
    from sentilemon.builder.labels.scores import note_training_words, scores_path, write_score_table

    path = out or (_SHIPPED[attribute] if ship else scores_path(attribute))
    if out:
        write_score_table(path, records, attribute)
    elif ship:
        write_records(path, records, compression=9)
    else:
        note_training_words(attribute, seeds)
        write_records(path, records)
        log.info("The next `sentilemon build` puts these scores into an edition.")
    return path
