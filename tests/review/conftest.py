import subprocess
import sys
from contextlib import ExitStack

import pytest

from sentilemon.builder.labels.decisions import Decision, DecisionLog, standing
from sentilemon.builder.labels.scores import scores_path
from sentilemon.lexicon.editions import make_current
from sentilemon.lexicon.model import Attribute, PartOfSpeech
from sentilemon.lexicon.records import Record, SenseRecord, write_records
from tests.support import ADJECTIVE, NOUN, VERB, model_labelled, predicted, publish_small

# The small edition has a human label for "deny", and no entry for the others but "refuse".
SCORES = {"deny": 0.99, "curb": 0.95, "refuse": 0.8, "soothe": 0.7, "paint": 0.52, "stroll": 0.1}


def write_scores(scores):
    records = (
        Record(lemma, VERB, assertions=predicted(p, f"Why {lemma}.", shifter=p >= 0.5), definition=f"to {lemma} it")
        for lemma, p in scores.items()
    )
    write_records(scores_path(Attribute.SHIFTER), records)


def decide(lemma, answer, reviewer="ada", question=Attribute.SHIFTER, **details):
    DecisionLog().append([Decision(lemma, VERB, "en", question, answer, reviewer, **details)])


def answers():
    return [(each.lemma, each.answer, each.reviewer) for each in standing(DecisionLog().history())]


@pytest.fixture
def scored(small):
    """The small edition is current, and `bootstrap shifters` has run."""
    make_current(small.folder)
    write_scores(SCORES)


@pytest.fixture
def graded():
    """The current edition has polarities, desirabilities and a modifier."""
    ugly = model_labelled(polarity="negative", view="speaker") + predicted(strength=-0.65)
    sense = SenseRecord("ugly%3:00:00::", "00221934-a", definition="unpleasant to see", frequency=9)
    publish_small(
        [
            Record("fair", ADJECTIVE, assertions=model_labelled(polarity="positive")),
            Record("ugly", ADJECTIVE, assertions=ugly, senses=(sense,)),
            Record("cost", NOUN, assertions=model_labelled(polarity="neutral", desirability=-0.5)),
            Record("table", NOUN, assertions=model_labelled(polarity="neutral", desirability=0.0)),
            Record("very", PartOfSpeech.ADVERB, assertions=model_labelled(modifier="intensifier", factor=1.5)),
        ]
    )


@pytest.fixture
def start():
    """Start a command that serves the review page. Returns its process and the page's address."""
    with ExitStack() as running:

        def start(*arguments):
            command = [sys.executable, "-m", "sentilemon", *map(str, arguments)]
            process = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8"))
            running.callback(process.kill)
            return process, process.stdout.readline().split()[-1]

        yield start
