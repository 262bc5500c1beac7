import itertools
import json
import os
import signal
import subprocess
import sys

import pytest

from sentilemon import Annotator, Lexicon
from sentilemon.builder.edition.assembly import Recipe, build
from sentilemon.builder.labels.decisions import Decision, DecisionLog
from sentilemon.builder.labels.scores import scores_path
from sentilemon.errors import EditionError, InputError, SourceError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.manifest import DATABASE, DEFAULT_BASE_IRI, MANIFEST, WORDNET_31_SYNSETS
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record, SenseRecord, write_records
from sentilemon.lexicon.writer import checksum
from tests.builder.conftest import TINY_WORDNET, build_own
from tests.support import NOUN, VERB, predicted

LABELS = "lemma,pos,shifter\ndeny,verb,yes\npaper towel,noun,no\nBan,noun,yes\ndefang,verb,yes\n"
ALONE = ("--no-published", "--no-shipped")


@pytest.fixture
def few_shipped_scores(monkeypatch, tmp_path):
    """Stands in for the package's 90,000 words. Only one of these senses is in the tiny wordnet."""
    senses = (
        SenseRecord("deny%2:32:00::", "00818217-v", assertions=predicted(0.9, shifter=True)),
        SenseRecord("deny%2:99:00::", "90000070-v", assertions=predicted(0.8, shifter=True)),
    )
    expressions = [
        Record("say it isn't so", VERB, assertions=predicted(nearest_synset="00818217-v")),
        Record("hold out on", VERB, assertions=predicted(nearest_synset="90000070-v")),
    ]
    for name, records in (("SHIFTER", [Record("deny", VERB, senses=senses)]), ("VIEW", expressions)):
        write_records(tmp_path / name, records)
        monkeypatch.setattr(shipped, f"{name}_SCORES", tmp_path / name)
    monkeypatch.setattr(shipped, "labels", lambda *_: [])
    monkeypatch.setattr(shipped, "weights", list)


def credited(lexicon):
    return [source.id for source in lexicon.manifest.sources]


def test_a_lexicon_of_ones_own_has_its_title_base_and_licence(run, write, tmp_path):
    imprint = ["--title", "Klinik", "--base-iri", "https://example.org/klinik", "--licence", "CC0", "--credit", "Kim"]
    path = write("lemma;pos;shifter;gloss\nlindern;Verb;1;weniger schlimm machen\n", "Wörter.csv")
    assert "1 entries, 1 shifters" in run("build", "--labels", path, "--language", "de", *ALONE, *imprint).stdout
    lexicon = Lexicon.open()
    [entry] = lexicon.lookup("lindert")
    assert (entry.iri, entry.definition) == (
        "https://example.org/klinik/entry/de/lindern-verb",
        "weniger schlimm machen",
    )
    assert (entry.shifter.evidence, entry.shifter.source) == ("human", "file-worter")
    manifest = lexicon.manifest
    assert (manifest.title, manifest.licence) == ("Klinik", "https://creativecommons.org/publicdomain/zero/1.0/")
    assert [(each.id, each.credit, each.licence) for each in manifest.sources] == [("file-worter", "Kim", "CC0 1.0")]
    assert str(tmp_path) not in (lexicon.folder / "manifest.json").read_text(encoding="utf-8")
    run("validate")


def test_labelled_words_get_the_wordnets_senses_and_the_others_are_reported(write):
    lexicon, report = build_own(write(LABELS))
    senses = {entry.lemma: len(entry.senses) for entry in lexicon if entry.shifter}
    assert senses == {"deny": 2, "paper towel": 1, "ban": 1, "BAN": 1, "defang": 0}
    assert not lexicon.lookup("walk")
    assert report.without_senses == [Word("defang", VERB)]
    assert (credited(lexicon), lexicon.manifest.synset_links) == (["file-labels", "other-wordnet"], None)


def test_a_wordnet_that_gives_nothing_is_not_credited(write):
    lexicon, _ = build_own(write("lemma,pos,shifter\ndefang,verb,yes\n"), licence="CC0")
    assert credited(lexicon) == ["file-labels"]


def test_the_same_inputs_give_the_same_edition(write):
    assert build_own(write(LABELS))[1].folder == build_own(write(LABELS.replace(",", ";")))[1].folder


def test_decisions_come_before_files_and_files_before_scores(write):
    DecisionLog().append([Decision("deny", VERB, "en", Attribute.SHIFTER, "no", "kim")])
    scores = [Record(lemma, VERB, assertions=predicted(0.2, shifter=False)) for lemma in ("defang", "walk")]
    write_records(scores_path(Attribute.SHIFTER), scores)
    files = write(LABELS), write("lemma,pos,shifter\ndefang,verb,no\nstop,verb,yes\n", "more/labels.csv")
    lexicon, report = build_own(*files)
    assert {entry.lemma: entry.shifter.source for entry in lexicon if entry.pos is VERB} == {
        "deny": "decisions",
        "defang": "file-labels",
        "stop": "file-labels-2",
        "walk": "own-shifter-model",
    }
    assert credited(lexicon) == ["decisions", "file-labels", "file-labels-2", "own-shifter-model", "other-wordnet"]
    assert report.contradictions == ["defang (verb) has shifter yes in file-labels and no in file-labels-2"]
    assert credited(build_own(files[0], decisions=False, scores=False)[0]) == ["file-labels", "other-wordnet"]


def test_a_lexicon_of_another_language_leaves_english_work_out(write, caplog):
    words = [Word("deny", VERB), Word("senken", VERB, "de")]
    DecisionLog().append(Decision(*word, Attribute.SHIFTER, "yes", "ada") for word in words)
    write_records(scores_path(Attribute.SHIFTER), [Record("curb", VERB, assertions=predicted(0.9, shifter=True))])
    lexicon, _ = build_own(write("lemma,pos,shifter\nlindern,verb,yes\n"), language="de", wordnet=None)
    assert {entry.id for entry in lexicon} == {"de/lindern-verb", "de/senken-verb"}
    assert caplog.text.count("left out 1 English words") == 2


@pytest.mark.usefixtures("few_shipped_scores")
def test_scores_cross_to_another_wordnet_by_key_and_never_by_offset():
    lexicon, report = build_own(shipped=True)
    declare, withhold = lexicon.entry("en/deny-verb").senses
    assert (declare.shifter.probability, withhold.synset, withhold.shifter) == (0.9, "90000070-v", None)
    assert lexicon.lookup("say it isn't so")[0].nearest_synset.value == declare.synset
    assert lexicon.lookup("hold out on")[0].nearest_synset is None
    assert report.uncrossed_predictions == 2


@pytest.mark.usefixtures("few_shipped_scores")
def test_without_a_wordnet_the_shipped_data_keeps_its_senses(write):
    lexicon, report = build_own(write(LABELS), shipped=True, wordnet="none")
    deny = lexicon.entry("en/deny-verb")
    assert (deny.shifter.evidence, deny.senses[0].synset) == ("human", "00818217-v")
    assert (lexicon.manifest.synset_links, report.uncrossed_predictions) == (WORDNET_31_SYNSETS, 0)
    assert credited(lexicon) == ["file-labels", shipped.VIEW_MODEL.id, shipped.SHIFTER_MODEL.id, "wordnet"]


def test_offline_a_build_goes_on_only_with_the_users_own_wordnet(write, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("SENTILEMON_SOURCES", str(tmp_path / "nothing"))
    with pytest.raises(SourceError, match="Without internet, try"):
        build(Recipe())
    with pytest.raises(SourceError, match="not in the mirror"):
        build_own(write(LABELS), published=True)
    lexicon, _ = build_own(write(LABELS), published=None)
    assert lexicon.lookup("ban", "noun")[0].word == ("ban", NOUN, "en")
    assert "will lack the published human labels" in caplog.text


def test_the_terms_of_a_label_file_and_of_a_wordnet_bind_the_edition(write):
    borrowed = write("lemma,pos,shifter,license,credit\nstop,verb,yes,CC BY-NC 4.0,Lee\ndeny,verb,yes,,\n", "lee.csv")
    manifest = build_own(borrowed)[0].manifest
    assert manifest.licence == "https://creativecommons.org/licenses/by-nc/4.0/"
    assert (manifest.sources[0].credit, manifest.sources[0].licence) == ("Lee", "CC BY-NC 4.0")
    share_alike = str(write(TINY_WORDNET.read_bytes().replace(b"licenses/by/", b"licenses/by-sa/"), "wordnet.xml"))
    assert build_own(write(LABELS), wordnet=share_alike)[0].manifest.licence.endswith("/by-sa/4.0/")
    with pytest.raises(InputError, match=r"(?s)No licence suits.*lee\.csv.*Tiny wordnet"):
        build_own(borrowed, wordnet=share_alike)


@pytest.mark.parametrize(
    ("content", "recipe", "cause"),
    [
        (LABELS + "deny,verb,no\n", {}, "line 6: deny .* contradicts"),
        ("lemma,pos,shiftr\ndeny,verb,yes\n", {}, "has no labels"),
        (LABELS, {"licence": "CC0"}, "Tiny wordnet .* must be credited"),
        (LABELS, {"base_iri": "example.org"}, "not a base IRI"),
        (LABELS, {"language": "German"}, "not a language code"),
        (LABELS, {"title": "a\x00b"}, "control character"),
        (LABELS, {"wordnet": "nowhere"}, "There is no wordnet"),
    ],
)
def test_a_refused_build_changes_nothing(write, home, content, recipe, cause):
    before, _ = build_own(write("lemma,pos,view\nugly,adjective,speaker\n"))
    files = sorted(home.glob("editions/**/*"))
    with pytest.raises(InputError, match=cause):
        build_own(write(content), **recipe)
    assert (Lexicon.open().folder, sorted(home.glob("editions/**/*"))) == (before.folder, files)


def test_build_reports_in_json_and_needs_no_machine_learning_library(run, write):
    profiling = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    result = run("build", "--labels", write(LABELS), "--wordnet", TINY_WORDNET, *ALONE, "--json", env=profiling)
    report = json.loads(result.stdout)
    assert report["without_senses"] == [["defang", "verb", "en"]]
    assert report["folder"] == str(Lexicon.open().folder)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "sentilemon.builder.edition.assembly" in imported
    assert not imported & {"numpy", "pandas", "sklearn", "nltk"}


BUILD_UNTIL_KILLED = """
import itertools, os, signal, sys
from pathlib import Path
from sentilemon.builder.edition.assembly import Recipe, build

steps = itertools.count()
def kill_before_step(event, arguments):
    touches_editions = arguments and "/editions" in str(arguments[0])
    if (touches_editions or event in ("os.remove", "os.rmdir")) and next(steps) == int(fatal_step):
        os.kill(os.getpid(), signal.SIGKILL)

for fatal_step in sys.stdin:
    if not os.fork():  # a new Python for each step would spend most of its time on imports
        sys.addaudithook(kill_before_step)
        build(Recipe(labels=[Path(sys.argv[1])], language="zxx", published=False, shipped=False))
        sys.exit()
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_build_killed_before_any_step_on_disk_leaves_a_whole_edition_current(write):
    previous, _ = build_own(write("lemma,pos,shifter\nold,verb,yes\n", "old.csv"), language="zxx")
    labels, served = write("lemma,pos,shifter\nnew,verb,yes\n"), []
    command, pipe = [sys.executable, "-c", BUILD_UNTIL_KILLED, labels], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as builder:
        for step in itertools.count():
            print(step, file=builder.stdin, flush=True)
            status = int(builder.stdout.readline())
            current = Lexicon.open()
            assert checksum(current.folder / DATABASE) == current.manifest.checksums[DATABASE]
            served += [entry.lemma for entry in current]
            if status != -signal.SIGKILL:
                break
    assert (status, served[-1]) == (0, "new")
    assert served.count("old") > 10
    assert Lexicon(previous.folder).lookup("old")


def test_a_build_does_not_drop_the_current_base_iri_unasked(write):
    path, own = write(LABELS), "https://example.org/words/"
    first, _ = build_own(path, base_iri=own)
    with pytest.raises(
        InputError, match=f"`--base-iri {own}` to keep them, or `--base-iri {DEFAULT_BASE_IRI}` to drop"
    ):
        build_own(path)
    assert Lexicon.open().folder == first.folder
    assert build_own(path, base_iri=own)[0].base_iri == own
    assert build_own(path, base_iri=DEFAULT_BASE_IRI)[0].base_iri == DEFAULT_BASE_IRI
    assert build_own(path)[0].base_iri == DEFAULT_BASE_IRI


def test_a_build_replaces_an_edition_whose_manifest_is_damaged(write):
    first, _ = build_own(write(LABELS), base_iri="https://example.org/words/")
    (first.folder / MANIFEST).write_text("{")
    assert build_own(write(LABELS))[0].base_iri == DEFAULT_BASE_IRI


def test_files_contradict_each_other_whatever_the_case(write):
    _, report = build_own(write("Deny,verb,no", "first.csv"), write(LABELS))
    assert report.contradictions == ["deny (verb) has shifter no in file-first and yes in file-labels"]


def test_an_edition_without_english_says_why_it_cannot_annotate(run, write):
    path = write("lemma;pos;shifter\nschwächen;Verb;ja\n".encode("cp850"))
    run("build", "--labels", path, "--language", "de", "--encoding", "cp850", *ALONE)
    assert "schwächen" in Lexicon.open()
    refused = run("annotate", input="It is not good.\n", fails=True)
    assert (refused.stdout, "has no English words (it has de)" in refused.stderr) == ("", True)
    with pytest.raises(EditionError, match="only English text can be annotated"):
        Annotator()
