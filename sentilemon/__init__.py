"""A linked-data lexicon of polarity shifters and sentiment views."""

from typing import TYPE_CHECKING

from sentilemon.errors import SentilemonError
from sentilemon.lexicon.model import Assertion, Entry, Evidence, PartOfSpeech, Sense
from sentilemon.lexicon.reader import Lexicon
from sentilemon.version import __version__

if TYPE_CHECKING:
    from sentilemon.text.annotator import Annotator

__all__ = [
    "Annotator",
    "Assertion",
    "Entry",
    "Evidence",
    "Lexicon",
    "PartOfSpeech",
    "Sense",
    "SentilemonError",
    "__version__",
]


def __getattr__(name: str) -> "type[Annotator]":
    """Import the annotator and its tables only for those who use it."""
    if name != "Annotator":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from sentilemon.text.annotator import Annotator

    return Annotator
