"""`sentilemon annotate`"""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import msgspec
import typer

from sentilemon.cli.app import EditionOption, JsonOption, app, bootstrap
from sentilemon.cli.output import note_starter
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Polarity
from sentilemon.lexicon.reader import Lexicon

if TYPE_CHECKING:
    from sentilemon.text.results import Annotation, Holder

_COLOURS = {Polarity.POSITIVE: "green", Polarity.NEGATIVE: "red"}
_BAR_FROM_BYTES = 200_000
# A text must not be able to move the cursor, nor to break its line in two.
_WITHOUT_CONTROLS = dict.fromkeys([*range(32), *range(127, 160), 0x2028, 0x2029], " ")


class ParserName(StrEnum):
    BUILTIN = "builtin"
    SPACY = "spacy"


@app.command()
def annotate(
    file: Annotated[
        typer.FileBinaryRead, typer.Argument(help="UTF-8 text, one text a line.", show_default="standard input")
    ] = "-",  # type: ignore[assignment]
    as_json: JsonOption = False,
    parser: Annotated[ParserName, typer.Option(help="spacy is slower, and finds more holders.")] = ParserName.BUILTIN,
    edition: EditionOption = None,
) -> None:
    """Score each line, and show its polarity shifts and opinion holders."""
    from sentilemon.text.annotator import Annotator

    lexicon = Lexicon.open(edition)
    annotator = Annotator(lexicon, "spacy" if parser is ParserName.SPACY else "builtin")
    note_starter(lexicon)
    is_coloured = sys.stdout.isatty() and "NO_COLOR" not in os.environ
    is_live = not _size(file)  # someone may be waiting for each answer before sending the next line
    encode, output = msgspec.json.Encoder().encode, sys.stdout.buffer
    with _progress(file) as lines:
        texts = _texts(lines, file.name)
        for annotation in map(annotator.annotate, texts) if is_live else annotator.annotate_all(texts):
            output.write((encode(annotation) if as_json else describe(annotation, is_coloured).encode()) + b"\n")
            if is_live:
                output.flush()


@bootstrap.command("weights")
def bootstrap_weights(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the CSV.")],
    edition: EditionOption = None,
) -> None:
    """Learn from the labelled reviews how much each word adds to a score. This makes the package's weights.csv."""
    from sentilemon.builder.weights import learn_weights, training_reviews, write_weights

    weights = learn_weights(Lexicon.open(edition), list(training_reviews()))
    write_weights(out, weights)
    print(f"Learned {len(weights):,} weights: {out}")


def _size(file: BinaryIO) -> int:
    """Zero for a pipe or a terminal."""
    status = os.fstat(file.fileno())
    return status.st_size if stat.S_ISREG(status.st_mode) else 0


@contextmanager
def _progress(file: BinaryIO) -> Iterator[Iterable[bytes]]:
    """The file's lines, with a bar unless the results themselves are scrolling by."""
    if _size(file) < _BAR_FROM_BYTES or sys.stdout.isatty() or not sys.stderr.isatty():
        yield file
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield progress.wrap_file(file, _size(file), description="Annotating")


def _texts(lines: Iterable[bytes], name: str) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        try:
            yield line.decode("utf-8-sig" if number == 1 else "utf-8").rstrip("\r\n")
        except UnicodeDecodeError:
            raise InputError(f"{name} line {number} is not UTF-8 text. Save the file as UTF-8.") from None


def describe(annotation: "Annotation", is_coloured: bool) -> str:
    """One line: the score, the text, and what was found in it."""
    if not annotation.text.strip():
        return ""

    def styled(text: str, colour: str | None = None, *, bold: bool = False, underline: bool = False) -> str:
        text = text if text.isprintable() else text.translate(_WITHOUT_CONTROLS)
        is_plain = not (is_coloured and (colour or bold or underline))
        return text if is_plain else typer.style(text, fg=colour, bold=bold or None, underline=underline or None)

    marks = [(opinion.expression, None, True) for opinion in annotation.opinions]
    for shift in annotation.shifts:
        marks += [(shift.shifter, "cyan", False), (shift.scope, _COLOURS[shift.after], False)]
    looks: list[tuple[str | None, bool]] = [(None, False)] * len(annotation.text)
    for span, colour, underline in marks if is_coloured else ():
        looks[span.start : span.end] = [(colour, underline)] * (span.end - span.start)
    edges = {0, len(looks)}.union(*((span.start, span.end) for span, _, _ in marks if is_coloured))
    text = "".join(
        styled(annotation.text[start:end], looks[start][0], underline=looks[start][1])
        for start, end in pairwise(sorted(edges))
    )
    score = annotation.score
    findings = [
        styled(f"{shift.shifter.text} \u2192 {shift.scope.text}: {shift.after}", _COLOURS[shift.after])
        for shift in annotation.shifts
    ]
    findings += [
        styled(f"{each.expression.text}: {_whose(each.holder)}", "bright_black") for each in annotation.opinions
    ]
    figure = styled(f"{score:+.2f}", "green" if score > 0 else "red" if score < 0 else None, bold=True)
    return " | ".join([f"{figure}  {text}", *findings])


def _whose(holder: "Holder") -> str:
    if holder.span:
        return f"held by {holder.span.text}"
    return "speaker's view" if holder.kind == "speaker" else "holder not named"
