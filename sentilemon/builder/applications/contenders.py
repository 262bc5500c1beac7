"""Which variants of the annotator an evaluation runs."""

from sentilemon.errors import SourceError
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text.annotator import Annotator

DEFAULT, SPACY = "default", "spaCy"


class Contenders:
    """`quick` keeps to the built-in analyser on `lexicon`: no spaCy, no second edition and no peers."""

    def __init__(self, lexicon: Lexicon, *, quick: bool = False) -> None:
        self.lexicon, self.quick = lexicon, quick
        self.default = Annotator(lexicon)
        self.notes = [f"`default` is the built-in analyser on the edition {lexicon.folder.name}."]
        self.parsers = {DEFAULT: self.default}
        self._starter = None
        if lexicon.manifest.kind == "starter":
            self.notes.append("Run `sentilemon build` first to measure the full edition too.")
        elif not quick:
            self._starter = Lexicon.open("starter")
        if not quick:
            try:
                self.parsers[SPACY] = Annotator(lexicon, "spacy")
            except SourceError as error:
                self.notes.append(f"spaCy is left out. {error}")
        self.variants = dict(self.parsers)
        if self._starter is not None:
            self.variants["starter"] = Annotator(self._starter)
            if SPACY in self.parsers:
                self.variants[f"starter, {SPACY}"] = Annotator(self._starter, "spacy")

    def without_shifters(self) -> dict[str, Annotator]:
        """For each edition, the annotator in which only negation words shift."""
        editions = {"shifters off": self.lexicon, "starter, shifters off": self._starter}
        return {name: Annotator(each, shifters=False) for name, each in editions.items() if each is not None}
