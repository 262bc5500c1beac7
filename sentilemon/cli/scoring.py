"""What `bootstrap shifters` and `bootstrap views` share: their options, and where their scores go."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record, write_records

log = logging.getLogger(__name__)
_SHIPPED = {Attribute.SHIFTER: shipped.SHIFTER_SCORES, Attribute.VIEW: shipped.VIEW_SCORES}

SeedsOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Learn from this label file alone. May be repeated; the first one wins."),
]
OutOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write CSV here, and change nothing else.")]
ShipOption = Annotated[bool, typer.Option(hidden=True, help="Write the package's own scores.")]


def check_output(out: Path, inputs: Iterable[Path | None]) -> None:
    """Fail before the training rather than after it."""
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"Cannot write {out}. --out takes the name of a file in a folder that exists.")
    if out.resolve() in {path.resolve() for path in inputs if path}:
        raise InputError(f"--out would overwrite {out}, which is also an input. Choose another name.")
    if out.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(f"--out writes CSV, which a spreadsheet would refuse as {out.name}. End the name in .csv.")


def save_scores(
    records: Sequence[Record], attribute: Attribute, seeds: Iterable[Word], out: Path | None, ship: bool
) -> Path:
    """Write to `out`, to the package, or else to where the next `build` reads them."""
    from sentilemon.builder.labels.scores import scores_path, write_score_table
    from sentilemon.builder.labels.trained import note_training_words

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
