import pickle

import pytest
import spacy
from spacy.tokens import Doc

import sentilemon.text.component  # noqa: F401  (an installed package registers the factory by its entry point)

TEXT = "The cream alleviated my pain, and Anna loves it."


@pytest.mark.parametrize("has_parser", [False, True])
def test_the_component_annotates_a_document(examples, builtin, has_parser, request):
    if has_parser:
        request.getfixturevalue("spacy_model")
    nlp = spacy.load("en_core_web_sm") if has_parser else spacy.blank("en")
    nlp.add_pipe("sentilemon", config={"edition": str(examples.folder)})
    doc = Doc(nlp.vocab).from_bytes(nlp(TEXT).to_bytes())
    assert pickle.loads(pickle.dumps(nlp.get_pipe("sentilemon")))(nlp(TEXT))._.sentilemon == doc._.sentilemon
    assert doc._.sentilemon == builtin.annotate(TEXT)
    assert [(span.text, span.label_) for span in doc.spans["sentilemon"]] == [
        ("alleviated", "SHIFTER"),
        ("pain", "SCOPE"),
        ("loves", "ACTOR_VIEW"),
        ("Anna", "HOLDER"),
    ]
