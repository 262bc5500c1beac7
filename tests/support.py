"""Helpers that tests import."""

import importlib
import os
import shutil
import sys

import pytest
from hypothesis import strategies as st

from benchmarks.harness import free_port as free_port
from benchmarks.harness import wait_for as wait_for
from sentilemon.lexicon.draft import Draft
from sentilemon.lexicon.editions import publish
from sentilemon.lexicon.manifest import Imprint
from sentilemon.lexicon.model import Assertion, Attribute, Evidence, PartOfSpeech
from sentilemon.lexicon.records import Record, SenseRecord, Source
from sentilemon.lexicon.shipped import SHIFTER_MODEL, VIEW_MODEL
from sentilemon.lexicon.writer import write_edition

VERB, NOUN, ADJECTIVE, ADVERB, OTHER = PartOfSpeech
AWKWARD_LEMMAS = [
    "o'clock",
    "and/or",
    ".22",
    "a.m.",
    "naïve",
    "=1+1",
    "<b>bold</b>",
    'say "no"',
    "a b",
    "a//b",
    "50% #1?",
    "阻止",
]
SOURCES = tuple(
    Source(name, f"The {name} source", f"Makers of {name}", "CC BY 4.0", f"https://example.org/{name}")
    for name in ("first", "second", "labeller", SHIFTER_MODEL.id, VIEW_MODEL.id)
)


def require(condition, reason):
    """Skip a test whose data, model or program is missing. CI has them all, so there it fails."""
    if not condition:
        (pytest.fail if os.environ.get("SENTILEMON_REQUIRE_ALL") else pytest.skip)(reason)


def require_program(name):
    require(shutil.which(name), f"needs the program {name}")
    return shutil.which(name)


def require_word2vec():
    """gensim's models. On a Python that gensim has no build for, the test is skipped even in CI."""
    if sys.version_info >= (3, 14):
        return pytest.importorskip("gensim.models", reason="gensim has no build for this Python")
    return importlib.import_module("gensim.models")


def human(source="first", **values):
    return tuple(Assertion(Attribute(name), value, Evidence.HUMAN, source) for name, value in values.items())


def model_labelled(**values):
    return tuple(
        Assertion(Attribute(name), value, Evidence.MODEL_LABELLED, "labeller") for name, value in values.items()
    )


def _model_of(name):
    return (SHIFTER_MODEL if name in ("shifter", "direction", "polarity") else VIEW_MODEL).id


def predicted(probability=None, reason=None, **values):
    return tuple(
        Assertion(Attribute(name), value, Evidence.PREDICTED, _model_of(name), probability, reason)
        for name, value in values.items()
    )


def small_records():
    declare = human(shifter=True, scope="comp") + human(scope="pobj_out_of") + predicted(0.9, shifter=True)
    deny_senses = (
        SenseRecord(
            "deny%2:32:00::",
            "00818217-v",
            "i25743",
            "oewn-00818217-v",
            "say that it is not so",
            ("I deny it",),
            24,
            declare,
        ),
        SenseRecord(
            "deny%2:34:00::", "01070402-v", definition="go without", frequency=7, assertions=human(shifter=False)
        ),
    )
    refuse_sense = SenseRecord(
        "refuse%2:34:00::", "01070402-v", definition="go without", assertions=predicted(0.8, shifter=True)
    )
    return [
        Record(
            "deny",
            VERB,
            assertions=human(shifter=True, polarity="negative")
            + predicted(direction="both")
            + predicted(0.97, shifter=True),
            senses=deny_senses,
            polarity_score=-0.8,
        ),
        Record(
            "refuse",
            VERB,
            assertions=predicted(0.8, "Close to deny.", shifter=True) + predicted(0.1, view="actor"),
            senses=(refuse_sense,),
        ),
        Record("keep", VERB, assertions=human(shifter=True, direction="positive") + human("second", shifter=False)),
        Record("ban", NOUN, assertions=human(shifter=True)),
        Record("BAN", NOUN, assertions=predicted(0.01, shifter=False) + predicted(polarity="neutral")),
        Record("ban", VERB, assertions=human(shifter=True)),
        Record("towel", NOUN, assertions=predicted(0.0, shifter=False)),
        Record("ugly", ADJECTIVE, assertions=model_labelled(view="speaker", polarity="negative")),
        Record(
            "throw in the towel",
            VERB,
            assertions=model_labelled(view="actor", holder="agent", shifter=False)
            + predicted(0.7, nearest_synset="01070402-v"),
            definition="give up",
            example="She threw in the towel.",
            kind="idiom",
        ),
        Record("make up one's mind", VERB, assertions=model_labelled(view="actor", holder="agent")),
        Record("catch a train", VERB, assertions=model_labelled(view="none") + predicted(0.6, view="speaker")),
        Record("verweigern", VERB, "de", assertions=human(shifter=True)),
        Record("Angst haben", VERB, "de", assertions=human(view="both", holder="pobj_bei")),
        *(Record(lemma, NOUN, assertions=human(shifter=False)) for lemma in AWKWARD_LEMMAS),
    ]


def complete_records():
    """One of each thing that format 2 added."""

    def sense(key, synset, **fields):
        return SenseRecord(key, synset, definition=f"the meaning {synset}", **fields)

    praise, thin = model_labelled(polarity="positive", view="speaker"), model_labelled(polarity="neutral", view="none")
    return [
        Record("never", ADVERB, assertions=model_labelled(modifier="negation", scope="head")),
        Record("very", ADVERB, assertions=model_labelled(modifier="intensifier", factor=1.4, shifter=False)),
        Record("cost", NOUN, assertions=model_labelled(desirability=-0.5)),
        Record(":-/", OTHER, assertions=model_labelled(strength=-0.3), kind="emoticon"),
        Record("^_^", OTHER, assertions=model_labelled(strength=0.5), kind="emoticon", forms=("^-^",)),
        Record("\u2764\ufe0f", OTHER, assertions=model_labelled(strength=0.8), kind="emoji"),
        Record("\U0001f44d", OTHER, assertions=model_labelled(strength=0.5), kind="emoji"),
        Record(
            "fine",
            ADJECTIVE,
            assertions=predicted(0.9, polarity="negative") + predicted(strength=-0.4),
            senses=(
                sense("fine%3:00:01::", "00000001-a", assertions=thin, frequency=9, antonyms=("coarse%3:00:00::",)),
                sense("fine%3:00:02::", "00000002-a", assertions=praise, usual=True),
            ),
            misspellings=("fiine",),
        ),
        Record(
            "coarse", ADJECTIVE, senses=(sense("coarse%3:00:00::", "00000003-a"),), assertions=human(view="speaker")
        ),
        Record(
            "ruin",
            VERB,
            assertions=human(shifter=True, direction="positive"),
            senses=(
                sense(
                    "ruin%2:36:00::",
                    "00000004-v",
                    assertions=human(shifter=True),
                    derivations=("ruination%1:04:00::", "absent%1:04:00::"),
                    hypernyms=("00000005-v", "99999999-v"),
                ),
            ),
        ),
        Record("change", VERB, assertions=human(shifter=False), senses=(sense("change%2:30:00::", "00000005-v"),)),
        Record(
            "ruination",
            NOUN,
            assertions=model_labelled(shifter=True, direction="positive", scope="pobj_of"),
            senses=(sense("ruination%1:04:00::", "00000006-n", derivations=("ruin%2:36:00::",)),),
        ),
    ]


def _draft_and_imprint(records, imprint):
    records = small_records() if records is None else records
    draft = Draft(records)
    draft.add(records)
    return draft, Imprint(**{"kind": "custom", "sources": SOURCES, **imprint})


def write_small_edition(folder, records=None, **imprint):
    write_edition(folder, *_draft_and_imprint(records, imprint))
    return folder


def publish_small(records=None, **imprint):
    """Make the small edition the current one."""
    return publish(*_draft_and_imprint(records, imprint))


# Any text that a label file can give as a lemma.
lemmas = (
    st.text(st.characters(exclude_categories=("C",)), min_size=1, max_size=12)
    .map(lambda text: " ".join(text.replace("_", " ").split()))
    .filter(bool)
)
