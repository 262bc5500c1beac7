import re
from collections import Counter

import pytest

from sentilemon.builder.labels.files import read_labels
from sentilemon.builder.labels.scores import write_score_table
from sentilemon.errors import InputError
from sentilemon.home import PACKAGE_DATA
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Entry, Evidence
from sentilemon.lexicon.records import SAMPLED, VERIFIED, Record
from tests.builder.conftest import build_own
from tests.support import NOUN, VERB, predicted

CLEAN = "lemma,pos,shifter\ndeny,verb,yes\nnaïve,adjective,no\ncut down,verb,yes\nnull,adjective,yes\n"
EXPECTED = [
    ("deny", "verb", "en", True),
    ("naïve", "adjective", "en", False),
    ("cut down", "verb", "en", True),
    ("null", "adjective", "en", True),
]
AS_SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252 with semicolons": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("ï", "i\u0308"),
    "spaces": CLEAN.replace(",", " ,\u00a0 ").replace("cut down", '"cut  down"'),
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n\n , ,\n"),
    "a title": "My words, second draft\n\n" + CLEAN.replace(",", ";"),
    "joined files": CLEAN.encode("utf-8-sig") * 2,
    "invisible characters": CLEAN.replace("deny", "de\u00adny\u200b"),
    "unnamed notes": CLEAN.replace("shifter", "shifter,").replace("no\n", "no,ask Kim\n"),
    "other spellings": "Shifter?,Note,Word class,WORD\nSHIFTER,x,v,deny\n0,,ADJ,naïve\n1,,Verb,cut_down\nY,,a,null",
    "comment lines": '# lemma, pos\n# My words, verb\n// "draft" 2, "open\n'
    + CLEAN.replace("null", "# x,v,no\n#todo\nnull"),
    "a commented header": "# " + CLEAN,
    "comments and no header": "# first draft, verb\n" + CLEAN.partition("\n")[2].replace(",", ";"),
    "dictionary abbreviations": "word,pos,shifter\ndeny,v.,ja\nnaïve,Adj.,nein\ncut down,vt,Ja\nnull,a.,J",
    "tags and German truth values": "word;pos;shifter\ndeny;VB;WAHR\nnaïve;JJ;FALSCH\ncut down;VERB;WAHR\nnull;JJ;WAHR",
    "words without a label": CLEAN + "walk,verb,-\ntable,NN,NA\nrun,verb,n/a\nred,adj,\u2013\n",
    "no header": CLEAN.partition("\n")[2],
    "the authors' layout": "verb,deny,SHIFTER,NONE,GOLD_STANDARD\nadj,naïve,NONSHIFTER,NONE,GOLD_STANDARD\n"
    "verb,cut_down,SHIFTER,NONE,BOOTSTRAPPED\nadj,null,SHIFTER,NONE,GOLD_STANDARD\n",
}


def shifters(path):
    return [(*record.word, record.value(Attribute.SHIFTER)) for record in read_labels(path, Attribute.SHIFTER)]


def labels(path):
    return [
        (record.lemma, each.attribute, each.value, each.evidence, each.probability)
        for record in read_labels(path)
        for each in record.assertions
    ]


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_reads_the_same_however_it_was_saved(write, form):
    assert shifters(write(AS_SAVED[form])) == EXPECTED


def test_words_that_look_like_missing_values_or_headers_are_words(write):
    words = ["word", "null", "none", "nan", "NA", "lemma", "shifter", "#fail", "9/11", "24/7", "-"]
    path = write("".join(f"noun,{word},NONSHIFTER\n" for word in words))
    assert [record.lemma for record in read_labels(path)] == words


def test_a_header_above_the_authors_verbs_is_no_word(write):
    assert shifters(write("verb,shifter\ndeny,SHIFTER\n")) == EXPECTED[:1]


@pytest.mark.parametrize(
    ("content", "pos"),
    [
        ("noun,shifter\nlack,SHIFTER\ntable,NONSHIFTER\n", "noun"),
        ("Nouns;Shifter;Notes\nlack;yes;sure\ntable;no\n", "noun"),
        ("adjective,shifter,gloss\nlack,1,x\ntable,0,\n", "adjective"),
        ("lack,shifter\ntable,nonshifter\n", "verb"),
    ],
)
def test_a_column_may_be_named_for_its_part_of_speech(write, content, pos):
    assert shifters(write(content)) == [("lack", pos, "en", True), ("table", pos, "en", False)]


def test_joined_lists_keep_their_parts_of_speech(write):
    path = write("verb,shifter\ndeny,SHIFTER\nword,NONSHIFTER\nnoun,shifter\nlack,SHIFTER\n")
    assert [row[:2] for row in shifters(path)] == [("deny", "verb"), ("word", "verb"), ("lack", "noun")]


@pytest.mark.parametrize("rows", ["ban,noun,yes\nBAN,noun,no", "turkey,n,yes\nTurkey,n,no", "essen,v,yes\nEssen,n,no"])
def test_words_that_differ_only_in_case_may_be_two_words(write, rows):
    assert [row[-1] for row in shifters(write(rows))] == [True, False]


def test_a_word_keeps_every_gloss_and_example_once(write):
    rows = [
        "lemma,pos,gloss,example",
        "stop,v,end; halt,Stop it!",
        "stop,v,prevent,",
        "stop,v,end; halt,We stop crime.",
    ]
    [record] = read_labels(write("\n".join(rows)))
    assert (record.definition, record.example) == ("end; halt; prevent", "Stop it! / We stop crime.")


def test_a_missing_value_is_an_empty_cell_in_any_column_but_the_lemma(write):
    [record] = read_labels(write("lemma,pos,shifter,gloss,language,evidence\nNA,noun,TRUE,NA,NA,NA\n"), language="de")
    assert (record.word, record.definition) == (("NA", "noun", "de"), None)


def test_a_row_may_carry_several_labels_and_a_gloss(write):
    header = "lemma,pos,shifter,direction,view,holder,polarity,gloss,example,evidence\n"
    path = write(header + 'deny,verb,yes,both,actor,agent,negative,"say no, firmly",I deny it,Model-labelled\n')
    [record] = read_labels(path)
    assert [each.value for each in record.assertions] == [True, "both", "actor", "agent", "negative"]
    assert {each.evidence for each in record.assertions} == {Evidence.MODEL_LABELLED}
    assert (record.definition, record.example) == ("say no, firmly", "I deny it")


def test_candidates_need_no_label_and_seeds_without_one_are_left_out(write):
    path = write("lemma,pos,shifter\ndeny,verb,yes\nwalk,verb,\nkeep,verb,unsure\n")
    assert [record.lemma for record in read_labels(path)] == ["deny", "walk", "keep"]
    assert shifters(path) == EXPECTED[:1]


def test_the_output_of_bootstrap_stays_predicted(tmp_path):
    records = [Record("=ban", NOUN, assertions=predicted(0.75, shifter=True)), Record("x", VERB)]
    write_score_table(tmp_path / "scores.csv", records, Attribute.SHIFTER)
    assert labels(tmp_path / "scores.csv") == [("=ban", "shifter", True, "predicted", 0.75)]


def test_an_evidence_column_overrules_the_probability(write):
    path = write("lemma;pos;view;probability;evidence\nugly;adj;speaker;0,9;human\nhope;verb;actor;0,25;\n")
    assert labels(path) == [("ugly", "view", "speaker", "human", None), ("hope", "view", "actor", "predicted", 0.25)]


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("GOLD_STANDARD", ("human", SAMPLED, "human")),
        ("BOOTSTRAPPED", ("human", VERIFIED, "predicted")),
        ("PREDICTED", ("predicted", None, "predicted")),
    ],
)
def test_the_authors_last_column_says_how_a_label_came_about(write, origin, expected):
    [record] = read_labels(write(f"verb,deny,SHIFTER,AFFECTS_BOTH,{origin}\n"))
    shifter, direction = record.assertions
    assert (shifter.evidence, shifter.reason, direction.evidence) == expected
    assert (shifter.value, direction.value) == (True, "both")


def test_the_authors_own_files_are_read_whole(mirror):
    folder = mirror / "polarity-shifters"
    english = shifters(folder / "shifters.english.all.lemma.csv")
    assert (len(english), sum(row[-1] for row in english)) == (9145, 2521)
    german = shifters(folder / "shifters.german.verb.lemma.csv")
    assert (len(german), {row[1:3] for row in german}) == (2595, {("verb", "de")})


def facts(records):
    """All that records say, whatever their source and however they are split into rows."""
    for record in records:
        parts = [("", record.assertions), *((sense.key, sense.assertions) for sense in record.senses)]
        for key, assertions in parts:
            yield from ((record.word, key, each.attribute, each.value, each.evidence) for each in assertions)
        yield from ((record.word, "usual", sense.key) for sense in record.senses if sense.usual)
        yield from ((record.word, name, form) for name in ("forms", "misspellings") for form in getattr(record, name))
        yield from ((record.word, text) for text in (record.definition, record.example, record.kind) if text)


@pytest.mark.parametrize("path", sorted(PACKAGE_DATA.glob("labels/*.csv")), ids=lambda path: path.name)
def test_a_copy_of_the_packages_labels_reads_back_whole_and_is_never_taken_as_human(write, path):
    assert set(facts(read_labels(write(path.read_bytes())))) == set(facts(shipped.read_labels(path)))


def test_the_csv_dump_reads_back_with_its_evidence(run, small, tmp_path):
    path = tmp_path / "dump.csv"
    run("export", "--format", "csv", "--edition", small.folder, "--out", path)
    chosen = [
        (entry.lemma, each.attribute, each.value, each.evidence, each.probability)
        for entry in small
        for each in entry.chosen
        if each.attribute is not Attribute.NEAREST_SYNSET
    ]
    assert Counter(labels(path)) == Counter(chosen)


EVERYTHING = """\
lemma;pos;sense;usual;shifter;scope;polarity;view;strength;desirability;modifier;factor;forms;gloss;gloss language
badly;RB;;;;head;;;-0,25;;intensifier;1,5;badlee, bad-ly;sehr;de
pain;n;;;;;;;;\u22120.5;;;;;
deny;v;deny%2:32:00::;;yes;dobj, comp;neutral;actor;;;;;;;
deny;v;90000070-v;yes;no;;negative;speaker;;;;;;;
:|;other;;;;;;;-0,1;;;;:-||=|;;
"""


def test_every_attribute_reaches_the_edition_and_comes_back_from_its_dump(run, write, tmp_path, caplog):
    def described(lexicon):
        parts = (part for entry in lexicon for part in entry.with_senses)
        return [
            [(each.attribute, each.value, each.evidence) for each in part.chosen if each.attribute in attributes]
            for part in parts
            for attributes in [Attribute if isinstance(part, Entry) else ("polarity", "view")]
        ]

    lexicon, _ = build_own(write(EVERYTHING))
    blank, badly, deny, pain = lexicon
    assert (badly.pos, badly.polarity.value, badly.strength.value) == ("adverb", "negative", -0.25)
    assert (badly.modifier.value, badly.factor.value, badly.scopes[0].value) == ("intensifier", 1.5, "head")
    assert (badly.forms, blank.forms, pain.desirability.value) == (("bad-ly", "badlee"), (":-|", "=|"), -0.5)
    assert [[each.text for each in sense.chosen] for sense in deny.senses] == [
        ["yes", "dobj", "comp", "neutral", "actor"],
        ["no", "negative", "speaker"],
    ]
    assert (deny.shifter.value, deny.polarity.value, deny.usual_sense) == (True, "negative", "deny%2:40:00::")
    assert '"sehr"@de' in run("export", "--format", "ttl").stdout

    run("export", "--format", "csv", "--out", tmp_path / "dump.csv")
    again, _ = build_own(tmp_path / "dump.csv")
    assert described(again) == described(lexicon)
    for name in ("forms", "usual_sense", "definition_language"):
        assert [getattr(entry, name) for entry in again] == [getattr(entry, name) for entry in lexicon]
    assert not [each for each in caplog.records if each.levelname == "WARNING"]


@pytest.mark.parametrize(
    ("columns", "cells", "message"),
    [
        ("strength", "3", "'3' is not a strength label (a number from -1 to 1)"),
        ("desirability", "nope", "'nope' is not a desirability label"),
        ("strength,polarity", "0.5,negative", "the strength 0.5 does not fit the polarity negative"),
        ("factor", "1.5", "the factor 1.5 needs a modifier"),
        ("modifier,factor", "diminisher,1.5", "the factor 1.5 does not fit the modifier diminisher"),
        ("scope", "dobj object", "'object' is not a scope label"),
        ("sense,shifter", "2,yes", "'2' is not a sense"),
        ("sense,strength", "deny%2:32:00::,0.5", "a sense has no strength"),
        ("gloss,gloss_language", "leugnen,German", "'German' is not a language code"),
        ("sense,view", "i1,actor\ndeny,v,i2,none\ndeny,v,i1,both", "deny (i1) has view both, which contradicts actor"),
        ("strength,polarity", "0.5,\ndeny,v,,negative", "has polarity negative, which contradicts positive on line 2"),
    ],
)
def test_a_bad_number_scope_or_sense_is_refused(write, columns, cells, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_labels(write(f"lemma,pos,{columns}\ndeny,verb,{cells}\n"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("lemma,pos,shifter\n", "has no shifter labels"),
        ("deny\nwalk\n", "line 1: found no header"),
        ("lemma,shifter\ndeny,yes\n", "line 1: the column pos is missing"),
        ("word,shifter\ndeny,yes\nugly,no\n", "line 1: the column pos is missing"),
        ("Title\nlemma,pos,view\nugly,adj,speaker\n", "line 2: the column shifter is missing"),
        ("lemma,pos,shifter,Shifter\ndeny,verb,yes,no\n", "line 1: there are two columns shifter"),
        (CLEAN + "\nlack,vrb,yes\n", "line 7: 'vrb' is not a part of speech"),
        (CLEAN + "lack,,yes\n", "line 6: 'lack' has no part of speech"),
        (CLEAN + ",verb,yes\n", "line 6: the lemma is missing"),
        (CLEAN + "lack,verb,maybe\n", "line 6: 'maybe' is not a shifter label"),
        (CLEAN + "lack,verb,yes,no\n", "line 6: it has 4 cells for 3 columns"),
        (CLEAN + 'lack,verb,"yes\nwalk,verb,no\n', "line 6: a quotation mark is not closed"),
        (CLEAN + "la\x07ck,verb,yes\n", "line 6: 'la\\x07ck' holds a control character"),
        (CLEAN + "deny,v,0\n", "line 6: deny (verb) has shifter no, which contradicts yes on line 2"),
        ("vrb,deny,SHIFTER\nverb,walk,NONSHIFTER\n", "line 1: 'vrb' is not a part of speech"),
        ("lemma,pos,shifter,language\nlack,verb,yes,English\n", "line 2: 'English' is not a language code"),
        ("lemma,pos,shifter,evidence\nlack,verb,yes,gold\n", "line 2: 'gold' is not a kind of evidence"),
        ("lemma,pos,shifter,probability\nlack,verb,yes,87\n", "line 2: '87' is not a probability"),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
        (bytes(range(256)) * 4, "line 2 is not utf-8 text"),
        (CLEAN + "Deny,verb,no\n", "line 6: Deny (verb) has shifter no, which contradicts yes on line 2"),
        (CLEAN + "DENY,verb,no\n", "line 6: DENY (verb) has shifter no, which contradicts yes on line 2"),
        ("Stop,NONSHIFTER\nstop,SHIFTER\n", "line 2: stop (verb) has shifter yes, which contradicts no on line 1"),
        ("Wort,Shifter\nlack,yes\n", "line 1: found no header"),
        ("Entry,Shifter\nlack,SHIFTER\nwalk,NONSHIFTER\n", "line 1: found no header"),
        (CLEAN + "#REF!,verb,yes\n", "line 6: its lemma is the spreadsheet error #REF!"),
        (CLEAN + "#BEZUG!,#BEZUG!,#BEZUG!\n", "line 6: its lemma is the spreadsheet error #BEZUG!"),
        (CLEAN + "lack,noun,#NV\n", "line 6: its shifter is the spreadsheet error #NV"),
        ("lemma,pos,shifter,#REF!\nlack,noun,yes,predicted\n", "line 1: a column is headed #REF!"),
        (CLEAN + "11-Sep,noun,no\n", "line 6: its lemma has become the date or time 11-Sep"),
        (CLEAN + "11.09.2027,noun,no\n", "line 6: its lemma has become the date or time 11.09.2027"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(write, content, message):
    path = write(content)
    with pytest.raises(InputError) as refusal:
        read_labels(path, Attribute.SHIFTER)
    assert str(refusal.value).startswith(f"{path} {message}")


def test_a_misspelled_column_is_pointed_out(write, caplog):
    read_labels(write("lemma,pos,shifter,evidnce,notes\ndeny,verb,yes,predicted,check\n"))
    [warning] = caplog.messages
    assert warning.endswith("line 1: the column evidnce is ignored. Did you mean evidence?")


def test_many_mistakes_are_reported_at_once(write):
    with pytest.raises(InputError, match=r"(?s)line 6.*line 15.*and 2 more"):
        read_labels(write(CLEAN + "lack,vrb,yes\n" * 12))
