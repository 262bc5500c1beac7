"""A linked-data lexicon of polarity shifters and sentiment views."""

from sentilemon.errors import SentilemonError
from sentilemon.lexicon.model import Assertion, Entry, Evidence, PartOfSpeech, Sense
from sentilemon.lexicon.reader import Lexicon

__version__ = "0.1.0"
__all__ = ["Assertion", "Entry", "Evidence", "Lexicon", "PartOfSpeech", "Sense", "SentilemonError"]
