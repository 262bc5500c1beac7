"""The spaCy pipeline component: `nlp.add_pipe("sentilemon")` sets `doc._.sentilemon`."""

import msgspec
from spacy.language import Language
from spacy.tokens import Doc
from spacy.tokens import Span as DocSpan

from sentilemon.lexicon.reader import Lexicon
from sentilemon.text.annotator import Annotator
from sentilemon.text.results import Annotation, Span

_STORED = "sentilemon"  # in `Doc.user_data`, as JSON, which survives `DocBin` and `nlp.pipe(n_process=...)`


def _annotation(doc: Doc) -> Annotation | None:
    stored = doc.user_data.get(_STORED)
    return stored and msgspec.json.decode(stored, type=Annotation)


class Component:
    """Uses the pipeline's parse, or the built-in analyser if no parser comes before it."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._annotator = Annotator(lexicon)

    def __call__(self, doc: Doc) -> Doc:
        annotation = self._annotator.annotate_doc(doc)
        doc.user_data[_STORED] = msgspec.json.encode(annotation)
        labelled: list[tuple[Span | None, str]] = []
        for shift in annotation.shifts:
            labelled += [(shift.shifter, "SHIFTER"), (shift.scope, "SCOPE")]
        for opinion in annotation.opinions:
            labelled += [(opinion.expression, f"{opinion.view.upper()}_VIEW"), (opinion.holder.span, "HOLDER")]
        spans: list[DocSpan | None] = [
            doc.char_span(span.start, span.end, label, alignment_mode="expand")
            for span, label in dict.fromkeys(labelled)
            if span
        ]
        doc.spans["sentilemon"] = [span for span in spans if span is not None]
        return doc


@Language.factory("sentilemon", default_config={"edition": None}, assigns=["doc._.sentilemon", "doc.spans"])
def make_component(nlp: Language, name: str, edition: str | None) -> Component:
    return Component(Lexicon.open(edition))


Doc.set_extension("sentilemon", getter=_annotation, force=True)
