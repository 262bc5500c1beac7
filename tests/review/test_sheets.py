import pytest
from msgspec.structs import replace

from sentilemon.builder.labels.decisions import DecisionLog, standing
from sentilemon.builder.labels.files import read_labels
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute
from sentilemon.review.sheets import export_decisions, export_labels, import_decisions
from tests.review.conftest import answers, decide


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / "decisions.csv"


def edit(sheet, old, new):
    sheet.write_bytes(sheet.read_bytes().replace(old.encode(), new.encode()))


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_a_round_trip_keeps_everything(sheet, suffix, caplog):
    sheet = sheet.with_suffix(suffix)
    decide("curb", "negative", probability=0.875, gloss='hold back; "check", restrain')
    decide("curb", "no", "Zoë")
    decide("=1+1", "unsure", "@bo")
    decide("null", "none", question=Attribute.VIEW)
    before = standing(DecisionLog().history())
    export_decisions(sheet)
    assert import_decisions(sheet, "cy") == (0, 4, [], [])
    assert not caplog.messages
    DecisionLog().path.unlink()
    assert import_decisions(sheet, "cy") == (4, 0, [], [])
    assert [replace(each, id=None) for each in DecisionLog().history()] == [replace(each, id=None) for each in before]


def test_no_cell_is_a_formula(sheet):
    decide("=1+1", "yes", "@bo", gloss="-2")
    export_decisions(sheet)
    assert "'=1+1,verb,en,yes,,,'-2,'@bo," in sheet.read_text(encoding="utf-8")


def test_an_edited_cell_counts_each_time(sheet):
    decide("curb", "negative")
    export_decisions(sheet)
    for old, new, answer in (("yes", "no", "no"), (",no,", ",?,", "unsure"), ("?", "yes", "negative")):
        edit(sheet, old, new)
        assert import_decisions(sheet, "cy").added == 1
        assert answers() == [("curb", answer, "ada")]


def test_an_old_sheet_does_not_take_back_later_changes(sheet):
    decide("curb", "yes")
    decide("paint", "yes")
    export_decisions(sheet)
    DecisionLog().undo(DecisionLog().history()[-1])
    decide("curb", "no")
    assert import_decisions(sheet, "cy") == (0, 0, [], ["line 2", "line 3"])
    assert answers() == [("curb", "no", "ada")]


def test_a_colleagues_own_sheet(sheet, run):
    sheet.write_text("My list\n\nPOS;Word;Shifter;View\nv;give_up;Y;Actor\nVerb;walk;;\nverb;paint;UNSURE;\n")
    assert "before it" in run("review", "--reviewer", "bo", "import", sheet, fails=True).stderr
    assert "Imported 3" in run("review", "import", sheet, "--reviewer", "bo").stdout
    assert answers() == [("give up", "yes", "bo"), ("give up", "actor", "bo"), ("paint", "unsure", "bo")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lemma,pos,shifter\ncurb,verb,yes\npaint,verb,perhaps", "line 3: 'perhaps'"),
        ("lemma,pos,shifter\ncurb,verb,yes\ncurb,verb,no", "line 3: .* another answer on line 2"),
        ("lemma,pos,shifter,time\ncurb,verb,yes,1/2/27", "line 2: '1/2/27' is not a time"),
        ("lemma,pos,shifter,evidence\ncurb,verb,yes,model-labelled", "line 2: the label is model-labelled"),
        ("lemma,pos,shifter,probability\ncurb,verb,yes,0.9", "a model's output"),
        ("lemma,pos\ncurb,verb", "no answers"),
    ],
)
def test_a_bad_sheet_changes_nothing(sheet, text, message):
    sheet.write_text(text)
    with pytest.raises(InputError, match=message):
        import_decisions(sheet, "cy")
    assert not answers()


def test_the_winning_answers_are_a_label_file(sheet):
    for reviewer, answer in (("ada", "both"), ("bo", "yes"), ("cy", "no")):
        decide("curb", answer, reviewer, gloss="hold back")
    decide("paint", "unsure")
    export_labels(sheet)
    (curb,) = read_labels(sheet, Attribute.SHIFTER)
    assert [(each.value, each.evidence) for each in curb.assertions] == [(True, "human"), ("both", "human")]
    assert curb.definition == "hold back"


def test_a_colleague_who_answers_in_my_export_does_not_replace_my_answers(sheet, run):
    decide("curb", "yes")
    export_decisions(sheet)
    edit(sheet, "yes", "no")
    assert "line 2 would change ada's answer" in run("review", "import", sheet, "--reviewer", "bo", fails=True).stderr
    assert answers() == [("curb", "yes", "ada")]
    assert "Changed ada's answer for curb from yes to no." in run("review", "import", sheet).stdout


def test_a_sheet_may_be_in_another_language(sheet):
    sheet.write_text("lemma,pos,shifter\nlindern,verb,yes")
    import_decisions(sheet, "bo", "DE")
    assert DecisionLog().history()[0].language == "de"


@pytest.mark.parametrize("export", [export_decisions, export_labels])
def test_an_export_replaces_only_an_earlier_export(sheet, export):
    assert export(sheet) == 0
    decide("curb", "yes")
    export(sheet)
    decide("curb", "no")
    export(sheet)
    edit(sheet, "curb", "paint")
    with pytest.raises(InputError, match="line 2 has a new answer"):
        export(sheet)
    for other in ("lemma,pos,shifter\ncurb,vrb,yes", "lemma,pos\ncurb,verb"):
        sheet.write_text(other)
        with pytest.raises(InputError, match="it is no export"):
            export(sheet)
        assert sheet.read_text() == other
