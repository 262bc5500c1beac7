import csv
import io
import resource
import shutil
import subprocess
from datetime import timedelta
from pathlib import Path

import openpyxl
import pytest
from msgspec.structs import replace

from sentilemon.builder.labels.decisions import DecisionLog, decision_records, now, standing
from sentilemon.builder.labels.files import read_labels
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute
from sentilemon.review.exports import export_decisions, export_labels
from sentilemon.review.imports import import_decisions, undo_import
from tests.review.conftest import answers, decide
from tests.support import require_program

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / "decisions.csv"


def edit(sheet, old, new):
    sheet.write_bytes(sheet.read_bytes().replace(old.encode(), new.encode()))


def fill(sheet, row, **cells):
    """Type into a row of a CSV file, under old or new headings. The first row under the header is 0."""
    rows = list(csv.DictReader(io.StringIO(sheet.read_text(encoding="utf-8-sig"))))
    rows[row] |= cells
    with sheet.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(rows[row]))
        table.writeheader()
        table.writerows(rows)


def copy(sheet, name):
    return Path(shutil.copyfile(sheet, sheet.with_stem(name)))


def imported(sheet, reviewer="cy", **options):
    report = import_decisions(sheet, reviewer, **options)
    return len(report.added), report.unchanged, report.outdated


def winners():
    return {each.lemma: each.assertions[0].text for each in decision_records()}


def stored():
    return [replace(each, id=None, import_id=None) for each in standing(DecisionLog().history())]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_a_round_trip_keeps_everything(sheet, suffix, caplog):
    sheet = sheet.with_suffix(suffix)
    decide("curb", "negative", probability=0.875, gloss='hold back; "check", restrain')
    decide("curb", "no", "Zoë")
    decide("=1+1", "unsure", "@bo")
    decide("null", "none", question=Attribute.VIEW)
    before = stored()
    export_decisions(sheet)
    assert imported(sheet) == (0, 4, [])
    assert not caplog.messages
    DecisionLog().path.unlink()
    assert imported(sheet) == (4, 0, [])
    assert stored() == before


def test_no_cell_is_a_formula(sheet):
    decide("=1+1", "yes", "@bo", gloss="-2")
    export_decisions(sheet)
    assert "'=1+1,verb,en,yes,,,,,,,'-2,'@bo," in sheet.read_text(encoding="utf-8")


def test_an_edited_cell_counts_each_time(sheet):
    decide("curb", "negative")
    export_decisions(sheet)
    for typed, answer in (("no", "no"), ("?", "unsure"), ("no", "no")):
        fill(sheet, 0, shifter=typed)
        assert imported(sheet) == (1, 0, [])
        assert answers() == [("curb", answer, "ada")]


def test_a_cell_typed_back_to_its_exported_value_is_reported_and_kept(sheet):
    """The file is then the same as an untouched copy, which must change nothing."""
    decide("curb", "yes")
    export_decisions(sheet)
    fill(sheet, 0, shifter="no")
    imported(sheet)
    fill(sheet, 0, shifter="yes")
    assert imported(sheet) == (0, 0, ["line 2"])
    with pytest.raises(InputError, match="line 2 has a new answer"):
        export_decisions(sheet)
    assert imported(sheet, force=True) == (1, 0, [])
    assert answers() == [("curb", "yes", "ada")]


@pytest.mark.parametrize("same_name", [True, False])
@pytest.mark.parametrize("stamped", [True, False])
def test_copies_of_one_export_do_not_revert_each_other(sheet, same_name, stamped):
    decide("curb", "yes")
    decide("paint", "yes", "bo")
    export_decisions(sheet)
    for row in () if stamped else (0, 1):
        fill(sheet, row, exported="")
    adas, bos = copy(sheet, "ada"), copy(sheet, "bo")
    fill(adas, 0, shifter="no")
    fill(bos, 1, shifter="no")
    for each, reviewer in ((adas, "Ada"), (bos, "Bo"), (sheet, "cy"), (adas, "Ada")):
        import_decisions(copy(each, "download") if same_name else each, reviewer, is_own=True)
    assert answers() == [("curb", "no", "ada"), ("paint", "no", "bo")]
    assert len(DecisionLog().history()) == 4


def test_an_edit_is_dated_at_its_import_and_counts_once(sheet):
    decide("curb", "no")
    decide("curb", "no", "bo")
    export_decisions(sheet)
    fill(sheet, 0, shifter="yes")
    imported(sheet)
    assert winners() == {"curb": "yes"}
    decide("curb", "unsure")
    assert imported(sheet) == imported(copy(sheet, "again")) == (0, 1, ["line 2"])


@pytest.mark.parametrize("time", ["", "2020-01-01", "2999-01-01"])
def test_an_own_sheet_imported_again_takes_nothing_back(sheet, time):
    decide("paint", "no", "bo", time=now() - timedelta(days=9999))
    sheet.write_text(f"lemma,pos,shifter,time\ncurb,verb,yes,{time}\npaint,verb,no,{time}")
    assert imported(sheet, "bo") == (1, 1, [])
    decide("curb", "no", "Bo")
    decide("paint", "yes", "Bo")
    assert imported(sheet, "bo") == imported(copy(sheet, "again"), "BO") == (0, 0, ["line 2", "line 3"])
    edit(sheet, "curb,verb,yes", "curb,verb,unsure")
    assert imported(sheet, "bo") == (1, 0, ["line 3"])


def test_sheets_from_the_time_of_format_1(sheet):
    shutil.copyfile(FIXTURES / "decisions-format-1.sqlite", DecisionLog().path)
    shutil.copyfile(FIXTURES / "decisions-format-1.csv", sheet)
    edited = copy(sheet, "edited")
    fill(edited, 0, direction="both")
    assert imported(edited) == (1, 4, [])
    assert imported(sheet) == (0, 4, ["line 2"])
    assert answers()[-1] == ("curb", "both", "first")
    assert export_decisions(edited) == 5

    sheet.write_text("lemma,pos,language,shifter,direction,view,gloss\ncurb,verb,en,no,,,\nwalk,verb,en,no,,,")
    assert [each.lemma for each in import_decisions(sheet, "cy").added] == ["walk"]
    sheet.write_text("lemma,pos,shifter\npaint,verb,unsure")
    decide("paint", "no", "first")
    assert imported(sheet, "first") == (0, 0, ["line 2"])


def test_an_export_without_stamps_may_hold_two_spellings_of_one_answer(sheet):
    rows = ["deny,verb,yes,ann,2020-01-02T10:00:00+00:00", "Deny,verb,no,Ann,2020-01-01T10:00:00+00:00"]
    sheet.write_text("\n".join(["lemma,pos,shifter,reviewer,time", *rows]))
    imported(sheet)
    assert answers() == [("deny", "yes", "ann")]


def test_an_edited_gloss_is_stored_and_wins_no_tie(sheet):
    decide("curb", "yes", gloss="old")
    decide("curb", "no", "bo", gloss="old")
    export_decisions(sheet)
    untouched = copy(sheet, "untouched")
    fill(sheet, 0, gloss="hold back")
    with pytest.raises(InputError, match="line 2 has a new gloss"):
        export_decisions(sheet)
    assert import_decisions(sheet, "cy").glosses == 1
    imported(untouched)
    assert [(each.definition, each.assertions[0].text) for each in decision_records()] == [("hold back", "no")]
    assert export_decisions(sheet) == 2


@pytest.mark.parametrize("column", ["factor", "holder", "notes", "direction"])
def test_a_cell_that_is_not_stored_is_reported_and_never_overwritten(sheet, column):
    decide("curb", "no")
    export_decisions(sheet)
    fill(sheet, 0, **{column: "negative"})
    assert import_decisions(sheet, "cy").sheet.unread == {column: ["line 2"]}
    with pytest.raises(InputError, match=f"line 2 has something under {column}"):
        export_decisions(sheet)


@pytest.mark.parametrize(
    "annotate",
    [
        lambda book: setattr(book.active["A2"], "comment", openpyxl.comments.Comment("Ask Bo", "Ada")),
        lambda book: setattr(book.create_sheet("Notes"), "sheet_state", "hidden"),
        lambda book: book.active.insert_rows(1) or book.active.cell(1, 1, "First round"),
        lambda book: book.active.append(["paint", "verb"]),
    ],
)
def test_a_workbook_that_someone_has_worked_in_is_not_overwritten(sheet, annotate):
    sheet = sheet.with_suffix(".xlsx")
    decide("curb", "no")
    export_decisions(sheet)
    book = openpyxl.load_workbook(sheet)
    book.save(sheet)
    export_decisions(sheet)
    annotate(book)
    book.save(sheet)
    with pytest.raises(InputError, match="is left as it is"):
        export_decisions(sheet)


def test_an_import_says_whom_it_credits_and_is_undone_as_a_whole(sheet, run):
    decide("curb", "yes", "bo")
    sheet.write_text("lemma,pos,shifter,reviewer,notes\ncurb,verb,no,Bo\npaint,verb,no,,odd\nwalk,verb,no,bo\ngo,verb")
    said = run("review", "import", sheet, "--encoding", "cp1252", "--language", "fr").stdout
    assert all(part in said for part in ("Credited to Bo (2), ", "notes on line 3", "no answer: line 5", "import 1"))
    assert "Took back import 1" in run("review", "undo-import").stdout
    assert answers() == [("curb", "yes", "bo")]
    assert "Bo (2)" in run("review", "imports").stdout
    with pytest.raises(InputError, match="no such import"):
        undo_import(1)
    assert imported(sheet) == (3, 0, [])


def test_undoing_an_import_takes_back_its_answers_even_after_a_new_gloss(sheet):
    decide("curb", "yes")
    export_decisions(sheet)
    DecisionLog().path.unlink()
    first = import_decisions(sheet, "cy").id
    fill(sheet, 0, gloss="hold back")
    imported(sheet)
    undo_import(first)
    assert not answers()
    assert imported(sheet) == (1, 0, [])


def test_only_the_edits_in_a_file_of_winning_answers_are_votes(sheet):
    decide("curb", "both", gloss="hold back")
    decide("curb", "actor", question=Attribute.VIEW)
    decide("paint", "yes")
    export_labels(sheet)
    assert import_decisions(sheet, "cy").id is None
    fill(sheet, 1, shifter="no")
    report = import_decisions(sheet, "cy")
    assert (report.credited, report.winners, answers()[3:]) == ({"cy": 1}, 2, [("paint", "no", "cy")])


def test_a_second_opinion_in_an_emptied_export_counts_even_where_it_agrees(sheet):
    decide("curb", "yes")
    export_decisions(sheet)
    fill(sheet, 0, reviewer="", time="")
    assert import_decisions(sheet, "bo", is_own=True).credited == {"bo": 1}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_full_disk_is_a_plain_error_and_keeps_the_earlier_export(sheet, suffix, run):
    sheet = sheet.with_suffix(suffix)
    decide("curb", "yes", gloss="long" * 999)
    export_decisions(sheet)
    before = sheet.read_bytes()
    # A limit on the size of files holds for temporary ones too.
    limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))}
    assert run("review", "export", sheet, fails=True, **limit).stderr.startswith(f"Error: Cannot write {sheet}")
    assert sheet.read_bytes() == before
    assert {each.name for each in sheet.parent.iterdir()} == {"home", sheet.name}


def test_a_round_trip_through_libreoffice(tmp_path, shared_home):
    def save_as(kind, files, *options):
        folder = tmp_path / f"saved-{len(list(tmp_path.iterdir()))}"
        profile = f"-env:UserInstallation={(shared_home / 'libreoffice').as_uri()}"
        command = [program, profile, "--headless", *options, "--convert-to", kind, "--outdir", folder, *files]
        subprocess.run(command, check=True, capture_output=True)
        saved = sorted(folder.iterdir())
        assert len(saved) == len(files)
        return saved

    program = require_program("soffice")
    decide("curb", "yes")
    decide("naïve", "negative", "Zoë", probability=0.875, gloss='hold back; "check", restrain')
    decide("=1+1", "unsure", "@bo", gloss="-2")
    decide(".22", "no", "01")
    decide("true", "none", question=Attribute.VIEW)
    before = stored()
    text, workbook, unstamped = (tmp_path / name for name in ("text.csv", "workbook.xlsx", "unstamped.csv"))
    for each in (text, workbook):
        export_decisions(each)
    edit(text, "curb,verb,en,yes", "curb,verb,en,no")
    # A time without its zone is one that LibreOffice takes for a date, and it then drops the fraction of a second.
    unstamped.write_text(f"lemma,pos,shifter,reviewer,time\ncurb,verb,yes,ada,{before[0].time.astimezone():%FT%T.%f}")

    utf_8 = "44,34,76,1,,1033,false,true"  # commas, quotes, and the detection of dates
    opened = save_as("ods", [text, unstamped], f"--infilter=Text - txt - csv (StarCalc):{utf_8}")
    files = [*opened, *save_as("xlsx", [*opened, workbook])]
    files += save_as(f"csv:Text - txt - csv (StarCalc):{utf_8}", [*opened, workbook])
    for file in files:
        assert not import_decisions(file, "cy").glosses
        assert stored() == [*before[1:], replace(before[0], answer="no", time=stored()[-1].time)], file
    assert len(DecisionLog().history()) == 6
    for file in (each for each in files if each.stem == "workbook"):
        DecisionLog().path.unlink()
        imported(file)
        assert stored() == before


def test_an_old_sheet_does_not_take_back_later_changes(sheet):
    decide("curb", "yes")
    decide("paint", "yes")
    export_decisions(sheet)
    DecisionLog().undo(DecisionLog().history()[-1])
    decide("curb", "no")
    assert imported(sheet) == (0, 0, ["line 2", "line 3"])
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
        ("lemma,pos,shifter\ncurb,verb,yes\nCurb,verb,no", "line 3: .* another answer on line 2"),
        ("lemma,pos,shifter,exported\ncurb,verb,yes,1", "line 2: '1' is not what an export writes"),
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
    for typed in ({"shifter": "yes"}, {"shifter": "no", "lemma": "paint"}):  # the first is an earlier answer
        fill(sheet, 0, **typed)
        with pytest.raises(InputError, match="line 2 has a new answer"):
            export(sheet)
    for other in ("lemma,pos,shifter\ncurb,vrb,yes", "lemma,pos\ncurb,verb"):
        sheet.write_text(other)
        with pytest.raises(InputError, match="it is no export"):
            export(sheet)
        assert sheet.read_text() == other
