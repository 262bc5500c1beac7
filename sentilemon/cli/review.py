"""`sentilemon review`"""

import getpass
import logging
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from sentilemon.cli.app import EditionOption, EncodingOption, JsonOption, app
from sentilemon.cli.output import print_table
from sentilemon.cli.training import CorpusOption
from sentilemon.errors import InputError
from sentilemon.lexicon.model import PartOfSpeech
from sentilemon.review.selection import Order, Pool, Selection, Show, Task

if TYPE_CHECKING:
    from sentilemon.review.imports import ImportReport

_PLACES_SHOWN = 10
_UNREAD_HINTS = {
    "direction": " Only a yes has a direction.",
    "strength": " An unsure polarity has no strength.",
    **dict.fromkeys(("holder", "factor", "scope", "forms", "example"), " `build --labels` reads it from a label file."),
}
log = logging.getLogger(__name__)
review = typer.Typer()
app.add_typer(review, name="review")

ReviewerOption = Annotated[
    str | None, typer.Option(envvar="SENTILEMON_REVIEWER", help="Who is answering.", show_default="your login name")
]
TaskOption = Annotated[Task, typer.Option(help="What to review.")]
PoolOption = Annotated[
    Pool | None,
    typer.Option(
        help="Take candidates from your latest bootstrap, or from the edition's predictions or model labels.",
        show_default="the first that has any",
    ),
]
PosOption = Annotated[str | None, typer.Option(help="Only this part of speech: verb, noun, adverb, ...")]


def _reviewer(given: str | None) -> str:
    from sentilemon.builder.labels.decisions import reviewer_name

    return reviewer_name(getpass.getuser() if given is None else given)


def _part_of_speech(name: str | None) -> PartOfSpeech | None:
    return PartOfSpeech.parse(name) if name else None


@review.callback(invoke_without_command=True)
def open_page(
    context: typer.Context,
    task: TaskOption = Task.SHIFTERS,
    reviewer: ReviewerOption = None,
    pool: PoolOption = None,
    pos: PosOption = None,
    order: Annotated[Order | None, typer.Option(help="The queue's order.", show_default="by the task")] = None,
    show: Annotated[Show, typer.Option(help="Which candidates the queue holds.")] = Show.UNANSWERED,
    blind: Annotated[bool, typer.Option("--blind", help="Hide predictions and others' answers, and shuffle.")] = False,
    corpus: CorpusOption = None,
    edition: EditionOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The page's port. 0 takes any free one.")] = 8001,
    browser: Annotated[bool, typer.Option(help="Open a browser, when run in a terminal.")] = True,
) -> None:
    """Verify candidates in a page on this computer. `bootstrap` learns from the answers, and `build` publishes them."""
    if context.invoked_subcommand:
        _refuse_page_options(context)
        return
    from sentilemon.review.app import create_app, listen
    from sentilemon.review.candidates import latest_candidates
    from sentilemon.review.examples import Examples

    selection = Selection(_reviewer(reviewer), task, pool, _part_of_speech(pos), order, show, blind)
    pools = latest_candidates(task.question, edition).pools
    if pool and pool not in pools:
        raise InputError(f"The pool {pool} has no candidates for {task}. These have: {', '.join(pools) or 'none'}.")
    pools_of_all = (each for task in Task for each in latest_candidates(task.question, edition).pools.values())
    examples = Examples(corpus, {word for words in pools_of_all for word in words}) if corpus else None
    server = listen(create_app(selection, edition, examples), port)
    address = f"http://{server.host}:{server.port}/"
    print(f"Reviewing {task} as {selection.reviewer} at {address}", flush=True)
    log.info("Each answer is saved as you give it. Ctrl+C stops the page.")
    if browser and sys.stdout.isatty():
        typer.launch(address)
    server.serve_forever()


def _is_typed(context: typer.Context, option: str) -> bool:
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"


def _refuse_page_options(context: typer.Context) -> None:
    """`review --reviewer Ada import FILE` would otherwise silently credit the wrong person."""
    for name in context.params:
        if _is_typed(context, name):
            raise InputError(f"Options go after `review {context.invoked_subcommand}`, and --{name} stands before it.")


@review.command("export")
def export_sheet(
    file: Annotated[Path, typer.Argument(help="A .csv, .tsv or .xlsx file to write.")],
    labels: Annotated[
        bool, typer.Option("--labels", help="Write only each word's winning answer, as a label file for --seeds.")
    ] = False,
) -> None:
    """Write every reviewer's answers to a spreadsheet."""
    from sentilemon.review.exports import export_decisions, export_labels

    written = f"{export_labels(file):,} labelled words" if labels else f"{export_decisions(file):,} decisions"
    print(f"Wrote {written} to {file}.")


@review.command("import")
def import_sheet(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A table with the columns lemma, pos, and the answers.")],
    reviewer: ReviewerOption = None,
    language: Annotated[str, typer.Option(help="The language of the rows that name none.")] = "en",
    encoding: EncodingOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Count every row as a new answer, even one that has been changed since.")
    ] = False,
) -> None:
    """Add the answers that were typed into a spreadsheet. --reviewer is for the rows that name nobody."""
    from sentilemon.review.imports import import_decisions

    # A colleague who answers in someone else's export leaves that name on every row.
    is_own = _is_typed(context, "reviewer")
    report = import_decisions(file, _reviewer(reviewer), language, encoding=encoding, is_own=is_own, force=force)
    print("\n".join(_describe(report)))


def _describe(report: "ImportReport") -> Iterator[str]:
    yield f"Imported {len(report.added):,} decisions; {report.unchanged:,} were there already."
    if report.added:
        yield f"Credited to {_counts(report.credited)}."
    yield from (f"Changed {change}." for change in report.replaced)
    if report.glosses:
        yield f"Stored {report.glosses:,} new glosses."
    if report.winners:
        yield f"Left out {report.winners:,} untouched answers of `export --labels`, which are no one's votes."
    if report.outdated:
        yield f"Left out as older than what is stored (--force takes every row as it is): {_some(report.outdated)}."
    if report.sheet.unanswered:
        yield f"Left out for having no answer: {_some(report.sheet.unanswered)}."
    for name, places in report.sheet.unread.items():
        hint = _UNREAD_HINTS.get(name, "")
        yield f"Not stored: what stands under {name or 'no heading'} on {_some(places)}.{hint}"
    if report.added or report.glosses:
        yield f"`sentilemon review undo-import {report.id}` takes this import back."


def _counts(by_reviewer: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in by_reviewer.items()) or "nobody"


def _some(places: Sequence[str]) -> str:
    rest = len(places) - _PLACES_SHOWN
    return ", ".join(places[:_PLACES_SHOWN]) + (f" and {rest:,} more" if rest > 0 else "")


@review.command("imports")
def list_imports() -> None:
    """List the imports, with the reviewers whom each credited."""
    from sentilemon.review.imports import past_imports

    rows = [
        (each.id, f"{each.time.astimezone():%Y-%m-%d %H:%M}", each.file, _counts(stored), "yes" if each.undone else "")
        for each, stored in past_imports()
    ]
    print_table(("import", "time", "file", "credited", "undone"), rows)


@review.command("undo-import")
def undo_import(
    number: Annotated[int | None, typer.Argument(help="As `review imports` lists it.", show_default="the last")] = None,
) -> None:
    """Take back a whole import. The answers that it replaced stand again."""
    from sentilemon.review import imports

    undone, stored = imports.undo_import(number)
    print(f"Took back import {undone.id} of {undone.file}, which credited {_counts(stored)}.")


@review.command()
def status(
    task: TaskOption = Task.SHIFTERS,
    pool: PoolOption = None,
    pos: PosOption = None,
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show progress, precision by confidence quarter, the effort saved, and the reviewers' agreement."""
    from sentilemon.builder.labels.decisions import DecisionLog
    from sentilemon.review.ballots import Tally
    from sentilemon.review.candidates import latest_candidates
    from sentilemon.review.figures import figures
    from sentilemon.review.queue import Queue

    selection = Selection("", task, pool, _part_of_speech(pos), show=Show.UNTOUCHED)
    queue = Queue(selection, latest_candidates(task.question, edition), Tally(DecisionLog()).ballots(task.question))
    found = figures(queue)
    if as_json:
        print(msgspec.json.encode(found).decode())
        return
    print(f"{found.checked:,} words checked, {len(queue.waiting):,} waiting.")
    if effort := found.effort:
        saved = f"{effort.saved:.0%} saved" if effort.saved > 0 else "nothing saved"
        print(f"{effort.found:,} shifters found. Labelling blindly would take about {effort.blind:,} checks: {saved}.")
    tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
        ("reviewer", "answers"): list(found.answers.items()),
        ("quarter", "confidence", "checked", "precision"): [
            (each.name, f"{each.lowest:.2f} to {each.highest:.2f}", each.checked, f"{each.precision:.0%}")
            for each in found.quarters
        ],
        ("reviewers", "words", "agreement", "kappa"): [
            (f"{each.first}, {each.second}", each.words, f"{each.agreement:.0%}", each.kappa_text)
            for each in found.agreements
        ],
        ("disputed", "pos", "answers"): [
            (each.word.lemma, each.word.pos, ", ".join(map(": ".join, each.answers.items())))
            for each in found.disagreements
        ],
    }
    print()
    for header, rows in tables.items():
        if rows:
            print_table(header, rows)
