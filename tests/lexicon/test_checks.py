import sqlite3
from contextlib import closing
from shutil import copytree, ignore_patterns

import msgspec
import pytest
from msgspec.structs import replace

from sentilemon import Lexicon
from sentilemon.lexicon import shipped
from sentilemon.lexicon.checks import MESSAGES, findings
from sentilemon.lexicon.model import Component, Sense
from sentilemon.lexicon.records import Record
from tests.support import NOUN, SOURCES, complete_records, human, predicted, small_records, write_small_edition


def sense(**fields):
    return (Sense("key", "00000004-v", **fields),)


[YES], [NO] = predicted(shifter=True), predicted(shifter=False)
FAULTS = {
    "component-entry": ("en/catch_a_train-verb", {"components": (Component("catch", "en/lost-verb"),)}),
    "component-word": ("en/catch_a_train-verb", {"components": (Component("ban", "en/ban-noun"),)}),
    "relation-target": ("en/ruin-verb", {"senses": sense(hypernyms=("1-v",))}),
    "modifier-conflict": ("en/never-adverb", {"shifter": NO}),
    "factor-conflict": ("en/very-adverb", {"factor": human(factor=0.5)[0]}),
    "direction-conflict": ("en/change-verb", {"other_assertions": predicted(direction="both")}),
    "scope-conflict": ("en/change-verb", {"scopes": human(scope="dobj")}),
    "holder-conflict": ("en/ugly-adjective", {"holder": human(holder="agent")[0]}),
    "strength-conflict": ("en/ugly-adjective", {"strength": human(strength=0.5)[0]}),
    "desirability-conflict": ("en/ugly-adjective", {"desirability": predicted(desirability=0.5)[0]}),
    "weight-conflict": ("en/ugly-adjective", {"weights": predicted(weight=0.5)}),
    **{
        f"{kind}-weight-conflict": (
            "en/ugly-adjective",
            {"polarity": human(polarity="negative")[0], "weights": predicted(**{f"{kind}_weight": 0.5})},
        )
        for kind in ("negated", "warning")
    },
    "no-shifting-sense": ("en/ruin-verb", {"senses": sense(shifter=NO)}),
    "shifting-sense": ("en/change-verb", {"senses": sense(shifter=YES)}),
    "shift-rate-conflict": ("en/ruin-verb", {"shift_rate": 0.0}),
    "usual-sense-conflict": ("en/fine-adjective", {"usual_sense": "fine%3:00:01::"}),
    "spelling-label": ("en/ban-noun", {"polarity": human("hu-liu", polarity="negative")[0]}),
    "misspelling-entry": ("en/villian-noun", {"polarity": human("hu-liu", polarity="negative")[0]}),
    "group-opinion": ("en/refugee-noun", {"polarity": predicted(polarity="negative")[0]}),
}


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    records = [*small_records(), *complete_records(), Record("villian", NOUN), Record("refugee", NOUN)]
    folder = tmp_path_factory.mktemp("sound") / "edition"
    return Lexicon(write_small_edition(folder, records, sources=(*SOURCES, shipped.LABELS)))


def test_sound_editions_have_no_findings(sound, starter):
    assert list(findings(sound)) == list(findings(starter)) == []


@pytest.mark.parametrize("code", MESSAGES)
def test_each_check_finds_its_fault(sound, tmp_path, code):
    entry_id, fields = FAULTS[code]
    faulty = replace(sound.entry(entry_id), iri=f"entry/{entry_id}", **fields)
    folder = copytree(sound.folder, tmp_path / "copy", ignore=ignore_patterns("derived"))
    with closing(sqlite3.connect(folder / "lexicon.sqlite")) as database, database:
        update = "UPDATE documents SET json = ? WHERE entry = (SELECT entry FROM entries WHERE id = ?)"
        database.execute(update, (msgspec.json.encode(faulty), entry_id))
    assert (code, sound.base_iri + faulty.iri) in {finding[:2] for finding in findings(Lexicon(folder))}
