"""The errors that Sentilemon raises. Each message names the cause and, where there is one, the fix."""


class SentilemonError(Exception):
    """The base of every expected failure."""


class InputError(SentilemonError, ValueError):
    """A file, term or option that the user gave cannot be used."""


class EditionError(SentilemonError):
    """An edition is missing, damaged or too new."""


class SourceError(SentilemonError):
    """A source or a pretrained model cannot be had."""
