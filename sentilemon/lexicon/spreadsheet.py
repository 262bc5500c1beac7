"""Write values so that a spreadsheet shows them and never runs them."""

import re

from sentilemon.lexicon.model import value_text

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def cell(value: object) -> object:
    """Booleans become yes and no, and text that would start a formula gets a leading apostrophe."""
    if isinstance(value, bool):
        return value_text(value)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def cell_text(text: str) -> str:
    """Undo the apostrophe that `cell` adds."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
