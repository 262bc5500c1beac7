"""`sentilemon annotate`"""

import io
import os
import stat
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from itertools import groupby, islice
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO

import msgspec
import typer

from sentilemon.cli.app import EditionOption, EncodingOption, JsonOption, app
from sentilemon.cli.output import note_starter
from sentilemon.lexicon.model import Polarity
from sentilemon.lexicon.reader import Lexicon

if TYPE_CHECKING:
    from sentilemon.text.annotator import Annotator
    from sentilemon.text.results import Annotation, Span

_Style = dict[str, Any]  # arguments of `typer.style`
_STYLES: dict[Polarity, _Style] = {Polarity.POSITIVE: {"fg": "green"}, Polarity.NEGATIVE: {"fg": "red"}}
_BAR_FROM_BYTES = 200_000
_SPACY_BATCH = 64
# A text must not be able to move the cursor, nor to break its line in two.
_WITHOUT_CONTROLS = dict.fromkeys([*range(32), *range(127, 160), 0x2028, 0x2029], " ")


class ParserName(StrEnum):
    BUILTIN = "builtin"
    SPACY = "spacy"


@app.command()
def annotate(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="One text a line.", show_default="standard input")] = "-",  # type: ignore[assignment]
    as_json: JsonOption = False,
    parser: Annotated[ParserName, typer.Option(help="spacy is slower, and finds more holders.")] = ParserName.BUILTIN,
    encoding: EncodingOption = None,
    edition: EditionOption = None,
) -> None:
    """Score each line, and show its polarity shifts and opinion holders."""
    from sentilemon.decoding import read_lines
    from sentilemon.text.annotator import Annotator

    lexicon = Lexicon.open(edition)
    annotator = Annotator(lexicon, "spacy" if parser is ParserName.SPACY else "builtin")
    note_starter(lexicon)
    is_coloured = sys.stdout.isatty() and "NO_COLOR" not in os.environ
    is_live = not _size(file)  # someone may be waiting for each answer before sending the next line
    encode, output = msgspec.json.Encoder().encode, sys.stdout.buffer
    with io.FileIO(file.fileno(), closefd=False) as unbuffered, _progress(unbuffered) as source:
        texts = _texts(read_lines(source, file.name, "en", encoding))
        if parser is ParserName.SPACY:
            annotations = _in_constant_memory(annotator, texts, 1 if is_live else _SPACY_BATCH)
        else:
            annotations = annotator.annotate_all(texts)
        for annotation in annotations:
            output.write((encode(annotation) if as_json else describe(annotation, is_coloured).encode()) + b"\n")
            if is_live:
                output.flush()


def _in_constant_memory(annotator: "Annotator", texts: Iterator[str], batch_size: int) -> Iterator["Annotation"]:
    """spaCy keeps each new word for good, except in a memory zone. The annotator opens none, as threads share it."""
    from sentilemon.text.parsed import pipeline

    while batch := list(islice(texts, batch_size)):
        with pipeline().memory_zone():
            annotations = list(annotator.annotate_all(batch))
        yield from annotations


def _size(file: BinaryIO) -> int:
    """Zero for a pipe or a terminal."""
    status = os.fstat(file.fileno())
    return status.st_size if stat.S_ISREG(status.st_mode) else 0


@contextmanager
def _progress(file: BinaryIO) -> Iterator[BinaryIO]:
    """The file, with a bar unless the results themselves are scrolling by."""
    if _size(file) < _BAR_FROM_BYTES or sys.stdout.isatty() or not sys.stderr.isatty():
        yield file
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield progress.wrap_file(file, _size(file), description="Annotating")


def _texts(lines: Iterable[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        if index or line.endswith("\n"):
            yield line.rstrip("\r\n")
        else:  # Carriage returns end lines only in a file with no line feed, so that a stray one keeps lines aligned.
            yield from line.removesuffix("\r").split("\r")


def describe(annotation: "Annotation", is_coloured: bool) -> str:
    """One line: the score, the text, its shifts, and each holder with their opinion words."""
    if not annotation.text.strip():
        return ""
    score = annotation.score
    parts: list[tuple[str, _Style]] = [
        (f"{score:+.2f}", {"fg": "green" if score > 0 else "red" if score < 0 else None, "bold": True}),
        ("  ", {}),
        *(_marked_up(annotation) if is_coloured else [(annotation.text, {})]),
    ]
    for shift in annotation.shifts:
        parts += [(" | ", {}), (f"{shift.shifter.text} \u2192 {shift.scope.text}: {shift.after}", _STYLES[shift.after])]
    by_holder: dict[str, list[str]] = defaultdict(list)
    for opinion in annotation.opinions:
        holder = opinion.holder
        by_holder[holder.span.text if holder.span else f"({holder.kind})"].append(opinion.expression.text)
    for name, expressions in by_holder.items():
        parts += [(" | ", {}), (name, {"fg": "yellow"}), (f": {', '.join(expressions)}", {})]
    plain = ((text if text.isprintable() else text.translate(_WITHOUT_CONTROLS), style) for text, style in parts)
    return "".join(typer.style(text, **style) if style and is_coloured else text for text, style in plain)


def _marked_up(annotation: "Annotation") -> Iterator[tuple[str, _Style]]:
    """The text in runs: opinion words underlined, shifters in cyan, and scopes in the colour that they end up with."""
    marks: list[tuple[Span, _Style]] = [(opinion.expression, {"underline": True}) for opinion in annotation.opinions]
    marks += [(shift.shifter, {"fg": "cyan"}) for shift in annotation.shifts]
    marks += [(shift.scope, _STYLES[shift.after]) for shift in annotation.shifts]
    styles: list[_Style] = [{}] * len(annotation.text)
    for span, style in marks:
        styles[span.start : span.end] = [style] * (span.end - span.start)
    for style, run in groupby(zip(annotation.text, styles, strict=True), lambda pair: pair[1]):
        yield "".join(character for character, _ in run), style
