"""Labels without a part of speech, on the tiny wordnet, where "hope" and "ban" are nouns and "hope" is a verb too."""

from tests.builder.conftest import TINY_WORDNET, build_own


def said(lexicon, term, attribute="strength"):
    labels = ((entry, getattr(entry, attribute)) for entry in lexicon.lookup(term))
    return {f"{entry.lemma} {entry.pos}": (each.value, each.evidence) for entry, each in labels if each}


def test_a_spelling_goes_to_its_entries_and_says_so(write):
    content = "ugly\t-4\nhope\t2\nruins\t-1\nruined\t-3\ndeny\t-1\ndenied\t-4\npaper towel\t1\nT_T\t-2\nBan\t-2\n"
    lexicon, report = build_own(write(content))
    assert said(lexicon, "ugly") == {"ugly adjective": (-1, "human")}
    assert lexicon.lookup("ugly")[0].polarity.reason == "The file gives no part of speech."
    assert said(lexicon, "hope") == {"hope noun": (0.5, "predicted"), "hope verb": (0.5, "predicted")}
    assert said(lexicon, "hope", "polarity")["hope verb"] == ("positive", "predicted")
    assert said(lexicon, "ruin") == {"ruin verb": (-0.5, "human")}
    assert lexicon.lookup("ruin")[0].strength.reason == "The file has the form “ruins”."
    assert said(lexicon, "denied") == {"deny verb": (-0.25, "human")}
    assert said(lexicon, "paper towel") == {"paper towel noun": (0.25, "human")}
    assert said(lexicon, "T_T") == {"T_T other": (-0.5, "human")}
    assert said(lexicon, "ban") == {"ban noun": (-0.5, "human")}
    [file] = report.label_files
    assert (file.placement.headwords, file.placement.ambiguous, file.placement.forms) == (4, 1, 3)
    assert file.placement.new == ["T_T"]


def test_an_entry_that_was_judged_otherwise_keeps_its_label(write):
    judged = write("lemma,pos,strength\nhope,verb,0.1\nhope,noun,-0.1\n", "judged.csv")
    lexicon, report = build_own(write("hope\t3\nugly\t-4\n"), judged)
    assert said(lexicon, "hope") == {"hope noun": (-0.1, "human"), "hope verb": (0.75, "human")}
    assert [word.id for word in report.label_files[0].placement.unchanged] == ["en/hope-noun"]
    assert not lexicon.entry("en/hope-noun").disputed


def test_a_label_that_no_entry_agrees_with_still_takes_effect_on_one(write):
    judged = write("lemma,pos,polarity\nhope,verb,positive\nhope,noun,positive\n", "judged.csv")
    lexicon, _ = build_own(write("hope\t-3\n"), judged)
    assert sorted(said(lexicon, "hope", "polarity").values()) == [("negative", "human"), ("positive", "human")]


def test_a_row_with_the_part_of_speech_comes_before_one_without(write):
    lexicon, _ = build_own(write("lemma,pos,shifter\nhope,,yes\nhope,noun,no\nlessened,,yes\n"))
    assert said(lexicon, "hope", "shifter") == {"hope noun": (False, "human"), "hope verb": (True, "predicted")}
    assert said(lexicon, "lessen", "shifter") == {"lessen verb": (True, "human")}


def test_lexicons_share_their_new_words_and_an_inflected_one_makes_no_entry(write):
    clue = "type=weaksubj len=1 word1={} pos1={} stemmed1=n priorpolarity=negative\n".format
    lexicon, report = build_own(write("drab\t-2\n"), write(clue("drab", "adj") + clue("denials", "noun"), "clues.tff"))
    assert [entry.id for entry in lexicon] == ["en/denial-noun", "en/drab-adjective"]
    assert said(lexicon, "drab") == {"drab adjective": (-1, "human")}
    assert [file.placement.new for file in report.label_files] == [[], ["drab"]]


def test_hu_and_lius_spellings_count_the_readings_that_a_lexicon_brings(mirror, write):
    clues = "type=weaksubj len=1 word1=ugly pos1=noun stemmed1=n priorpolarity=neutral\n"
    lexicon, _ = build_own(write(clues), published=True)
    assert said(lexicon, "ugly", "polarity") == {
        "ugly adjective": ("negative", "predicted"),
        "ugly noun": ("neutral", "human"),
    }


def test_the_command_prints_how_it_read_a_lexicon(run, write):
    files = ["--labels", write("ugly\t-3\nmeh\t-1\n"), "--labels", write("Pein|NN\t-0.5\tPeinen\n", "de.txt")]
    printed = run("build", *files, "--wordnet", TINY_WORDNET, "--no-published", "--no-shipped").stdout
    assert "Strength = number / 3" in printed
    assert "now entries of their own (1): meh" in printed
    assert "Pein (noun, de)" in run("lookup", "peinen").stdout
