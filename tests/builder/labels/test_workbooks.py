import datetime
import subprocess

import openpyxl
import pytest

from sentilemon.builder.labels.files import read_labels
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute
from tests.support import require_program

HEADER = ["lemma", "pos", "shifter", "gloss", "evidence", "notes"]
FORMATS = ["xlsx", "xls", "ods"]


def shifters(path):
    return [(*record.word, record.value(Attribute.SHIFTER)) for record in read_labels(path, Attribute.SHIFTER)]


def workbook(path, merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(path)
    return path


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A folder of workbooks that a script wrote, and in `saved` as LibreOffice saves them."""
    program, folder = require_program("soffice"), tmp_path_factory.mktemp("workbooks")
    faults = [
        ["=#REF!", "verb", "yes"],
        ["deny", "verb", "=NA()"],
        ["lack", "noun", "yes", "=1/0"],
        ["stop", "verb", "yes", None, "=NOSUCH()"],
        [datetime.date(2027, 9, 11), "noun", "no"],
    ]
    formulas = [["deny", "verb", "=1=1", '=IF(1=1,"","x")', None, "=NA()"]]
    merged = [["deny", "verb", "yes"], ["stop", None, None, "end"], [None, None, None, "halt"], ["walk", None, "no"]]
    paths = [
        workbook(folder / "faults.xlsx", Words=[HEADER, *faults]),
        workbook(folder / "formulas.xlsx", Words=[HEADER, *formulas]),
        workbook(
            folder / "merged.xlsx", ["A1:E1", "B5:B9", "C5:C7", "A6:A7"], Words=[["Title"], [], [], HEADER, *merged]
        ),
    ]
    for suffix in (*FORMATS, "csv"):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", suffix, "--outdir", folder / "saved", *paths]
        subprocess.run(command, check=True, capture_output=True)
    return folder


def test_a_workbook_is_read_from_every_sheet_that_has_labels(tmp_path):
    header = ["Lemma", "POS", "Shifter"]
    path = workbook(
        tmp_path / "labels.xlsx",
        About=[["Made in spring"]],
        Verbs=[[], [None, "Verbs"], [None, *header], [None, "deny", "v", 1]],
        Others=[header, [False, "adj", True], [7, "n", 0, "a number"]],
        Views=[["lemma", "pos", "view"], ["ugly", "adj", "speaker"]],
    )
    assert shifters(path) == [("deny", "verb", "en", True), ("false", "adjective", "en", True), ("7", "noun", "en", 0)]


def test_a_mistake_in_a_workbook_names_its_sheet_and_row(tmp_path):
    path = workbook(tmp_path / "labels.xlsx", Verbs=[[], ["lemma", "pos"], [], ["deny", "vrb"]])
    with pytest.raises(InputError, match=r"labels\.xlsx sheet Verbs row 4: 'vrb' is not a part of speech"):
        read_labels(path)


@pytest.mark.parametrize("suffix", [*FORMATS, "csv"])
def test_errors_and_dates_are_refused(saved, suffix):
    with pytest.raises(InputError) as refusal:
        read_labels(saved / f"saved/faults.{suffix}")
    causes = [
        "2: its lemma is the spreadsheet error #REF!",
        "3: its shifter is the spreadsheet error #N/A",
        "4: its gloss is the spreadsheet error #DIV/0!",
        "5: its evidence is the spreadsheet error #NAME?",
        "6: its lemma has become the date or time 2027-09-11",
    ]
    for line, cause in zip(str(refusal.value).splitlines(), causes, strict=True):
        assert cause in line


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_formula_gives_its_value_and_an_ignored_column_may_hold_an_error(saved, suffix):
    assert shifters(saved / f"saved/formulas.{suffix}") == [("deny", "verb", "en", True)]


@pytest.mark.parametrize("row", [["lack", "noun", "=C2"], ['="lack"', '="noun"', "=C2"]])
def test_a_formula_without_a_value_is_refused(tmp_path, row):
    path = workbook(tmp_path / "labels.xlsx", About=[["Spring"]], Words=[HEADER[:3], ["deny", "verb", "yes"], row])
    with pytest.raises(InputError, match=r"sheet Words row 3: its \w+ is a formula without a value"):
        read_labels(path)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_merged_cell_counts_for_each_of_its_rows(saved, suffix):
    path = saved / f"saved/merged.{suffix}"
    assert shifters(path) == [("deny", "verb", "en", True), ("stop", "verb", "en", True), ("walk", "verb", "en", False)]
    assert read_labels(path)[1].definition == "end; halt"


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [(HEADER, ["deny", "verb", "yes"], ["lack", "noun", 1, "absence"]), (["verb", "shifter"], ["deny", 1], ["end", 1])],
)
def test_a_second_sheet_of_words_needs_a_header(tmp_path, header, first, second):
    with pytest.raises(InputError, match="sheet More row 1: found words but no header"):
        read_labels(workbook(tmp_path / "labels.xlsx", Words=[header, first], More=[second]))


def test_any_other_sheet_without_a_header_is_left_out_with_a_warning(tmp_path, caplog):
    path = workbook(tmp_path / "labels.xlsx", Words=[HEADER, ["deny", "verb", "yes"]], Totals=[["verbs", 1]])
    assert shifters(path) == [("deny", "verb", "en", True)]
    assert caplog.messages == [f"{path} sheet Totals row 1: the sheet is left out, since it has no header."]
