"""Which variants of the annotator an evaluation runs."""

from sentilemon.errors import SourceError
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text.annotator import Annotator
from sentilemon.text.derivation import derive

DEFAULT, SPACY = "default", "spaCy"


class Annotators:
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

    def ablations(self) -> dict[str, Annotator]:
        """The annotator in which only negation words shift, and the one that has learned nothing from reviews."""
        ablations = {"shifters off": Annotator(self.lexicon, shifters=False)}
        if self._starter is not None:
            ablations["starter, shifters off"] = Annotator(self._starter, shifters=False)
        if not self.quick:
            ablations["no learned weights"] = Annotator(vocabulary=derive(self.lexicon, with_weights=False))
        return ablations
