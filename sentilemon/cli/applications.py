"""`evaluate phrases` and `evaluate holders`."""

from pathlib import Path
from typing import Annotated

import typer

from sentilemon.builder.applications.parts import Part
from sentilemon.cli.app import EditionOption, JsonOption, evaluate
from sentilemon.cli.output import print_report
from sentilemon.lexicon.reader import Lexicon

PartOption = Annotated[Part, typer.Option(help="Which half of each data set to measure. A --gold file is used whole.")]
QuickOption = Annotated[
    bool, typer.Option("--quick", help="Measure only the built-in analyser on one edition, without peers.")
]


@evaluate.command()
def phrases(
    gold: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own labelled phrases or reviews.", show_default=False)
    ] = None,
    part: PartOption = Part.TEST,
    quick: QuickOption = False,
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure shifted polarity in phrases, and the scores of whole reviews."""
    from sentilemon.builder.applications.contenders import Contenders
    from sentilemon.builder.applications.experiments import evaluate_own_phrases, evaluate_phrases

    contenders = Contenders(Lexicon.open(edition), quick=quick)
    print_report(evaluate_own_phrases(contenders, gold) if gold else evaluate_phrases(contenders, part), as_json)


@evaluate.command()
def holders(
    gold: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your own labelled holders, or a .cupt file.", show_default=False),
    ] = None,
    part: PartOption = Part.TEST,
    quick: QuickOption = False,
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure the matching of multiword expressions, and their opinion holders."""
    from sentilemon.builder.applications.contenders import Contenders
    from sentilemon.builder.applications.experiments import evaluate_holders, evaluate_own_holders

    contenders = Contenders(Lexicon.open(edition), quick=quick)
    print_report(evaluate_own_holders(contenders, gold) if gold else evaluate_holders(contenders, part), as_json)
