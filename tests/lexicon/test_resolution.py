import pytest
from msgspec.structs import replace

from sentilemon.lexicon.draft import Draft
from sentilemon.lexicon.inflection import Inflector
from sentilemon.lexicon.model import Word
from sentilemon.lexicon.records import Record, SenseRecord
from sentilemon.ontology.mapping import entry_nodes
from tests.support import NOUN, VERB, human, model_labelled, predicted


def resolve(*layers, inventory=()):
    draft = Draft(inventory)
    for layer in layers:
        draft.add([layer])
    return {entry.lemma: entry for entry, _ in draft.entries()}


def verb(*assertions, senses=()):
    return Record("lose", VERB, assertions=sum(assertions, ()), senses=senses)


def senses(*assertions):
    return tuple(
        SenseRecord(f"lose%{number}", f"{number}-v", frequency=frequency, assertions=own)
        for number, (frequency, own) in enumerate(zip((89, 9), assertions, strict=True))
    )


def test_the_first_label_wins_and_every_assertion_is_kept():
    entry = resolve(verb(predicted(0.9, shifter=True)), verb(human(shifter=False)), verb(model_labelled(shifter=True)))
    assert entry["lose"].shifter == human(shifter=False)[0]
    assert len(entry["lose"].assertions) == 3
    assert not entry["lose"].disputed


def test_only_people_can_dispute(small):
    assert [entry.lemma for entry in small if entry.disputed] == ["keep"]


def test_what_a_chosen_value_rules_out_is_not_chosen():
    labels, scores = human(shifter=False, view="speaker"), predicted(direction="both", holder="agent")
    entry = resolve(verb(labels, scores))["lose"]
    assert (entry.direction, entry.holder, entry.shift_rate) == (None, None, 0)
    assert entry.other_assertions == ()
    entry = resolve(verb(labels), verb(model_labelled(shifter=True, direction="both")))["lose"]
    assert (entry.direction, entry.other_assertions) == (None, model_labelled(shifter=True, direction="both"))


def test_a_word_labelled_not_subjective_has_no_view(small):
    assert small.lookup("catch a train")[0].view is None


def test_a_label_goes_to_the_exact_lemma_or_else_to_its_case_variants():
    inventory = [Record(lemma, NOUN) for lemma in ("ban", "BAN", "Aids", "AIDS")]
    entries = resolve(
        *(Record(lemma, NOUN, assertions=human(shifter=True)) for lemma in ("ban", "aids")), inventory=inventory
    )
    assert {lemma for lemma, entry in entries.items() if entry.shifter} == {"ban", "Aids", "AIDS"}


@pytest.mark.parametrize(
    ("lemma", "own_senses", "rate"),
    [
        (human(shifter=True), senses(human(shifter=False), human(shifter=True)), 0.095),
        (human(shifter=True), senses(human(shifter=True), human(shifter=True)), 1),
        (predicted(0.8, shifter=True), senses(predicted(0.1, shifter=False), predicted(0.8, shifter=True)), 0.167),
        (human(shifter=True), (), None),
        (predicted(0.8, shifter=True), (), None),
        (human(shifter=True), senses((), ()), None),
    ],
)
def test_the_shift_rate_weighs_senses_by_frequency(lemma, own_senses, rate):
    record = verb(lemma, senses=own_senses)
    assert resolve(record, inventory=[record])["lose"].shift_rate == rate


def test_components_are_ordered_and_have_entries(small):
    components = small.lookup("throw in the towel")[0].components
    assert [small.entry(part.entry).word[:2] for part in components] == [
        ("throw", "verb"),
        ("in", "other"),
        ("the", "other"),
        ("towel", "noun"),
    ]


def test_the_users_own_model_replaces_the_packages():
    own = (replace(predicted(0.2, shifter=False)[0], source="own-shifter-model"),)
    entry = resolve(verb(own), verb(predicted(0.9, shifter=True, polarity="negative")))["lose"]
    assert [(each.attribute, each.value) for each in entry.assertions] == [("shifter", False), ("polarity", "negative")]
    (_, about), *others = entry_nodes(entry)
    assert "sl:predictedBy <dataset#source-own-shifter-model>" in about
    assert not any("assertion" in subject for subject, _ in others)


def values(part):
    return {str(each.attribute): each.value for each in part.chosen}


def with_senses(*layers, of_senses):
    """The verb with two senses, whose assertions come last."""
    record = verb(senses=senses(*of_senses))
    return resolve(*layers, record, inventory=[record])["lose"]


@pytest.mark.parametrize(
    ("first", "second", "chosen"),
    [
        (human(strength=-0.6), model_labelled(polarity="positive"), {"strength": -0.6, "polarity": "negative"}),
        (human(polarity="neutral"), model_labelled(strength=0.5), {"polarity": "neutral"}),
        (human(polarity="negative"), predicted(strength=0.5), {"polarity": "negative", "strength": -0.5}),
        (human(polarity="positive"), model_labelled(desirability=-0.5), {"polarity": "positive"}),
        (human(desirability=0.5), human("second", polarity="negative"), {"desirability": 0.5, "polarity": "negative"}),
        (human(modifier="negation"), model_labelled(shifter=False), {"modifier": "negation", "shifter": True}),
        (human(shifter=False), model_labelled(modifier="negation", scope="head"), {"shifter": False}),
        (human(modifier="diminisher"), model_labelled(modifier="intensifier", factor=1.4), {"modifier": "diminisher"}),
        (
            human(factor=2.0),
            model_labelled(modifier="intensifier", factor=1.4),
            {"modifier": "intensifier", "factor": 2},
        ),
        (human(modifier="none"), model_labelled(modifier="intensifier", factor=1.4), {}),
        (human(scope="subj"), model_labelled(shifter=True, scope="dobj"), {"shifter": True, "scope": "subj"}),
        (model_labelled(nearest_synset="none"), predicted(nearest_synset="1-v"), {}),
    ],
)
def test_values_from_two_sources_agree(first, second, chosen):
    entry = resolve(verb(first), verb(second))["lose"]
    assert values(entry) == chosen
    assert {each for each in first + second if each.is_label} <= set(entry.assertions)
    assert all(each.is_label for each in entry.other_assertions)


def test_people_who_give_different_numbers_do_not_dispute():
    assert not resolve(verb(human(strength=0.5)), verb(human("second", strength=0.6)))["lose"].disputed
    assert resolve(verb(human(strength=0.5)), verb(human("second", strength=-0.6)))["lose"].disputed


def test_predictions_for_senses_follow_the_entrys_label():
    unlikely = predicted(0.1, shifter=False), predicted(0.3, shifter=False)
    entry = with_senses(verb(human(shifter=True)), of_senses=unlikely)
    shifters = [(sense.shifter.value, sense.shifter.evidence, sense.shifter.probability) for sense in entry.senses]
    assert shifters == [(False, "predicted", 0.1), (True, "predicted", 0.3)]
    entry = with_senses(verb(model_labelled(shifter=False)), of_senses=(predicted(0.9, shifter=True, scope="dobj"), ()))
    assert values(entry.senses[0]) == {"shifter": False}


def test_labels_of_senses_stay_when_people_disagree():
    entry = with_senses(verb(human(shifter=False)), of_senses=(human("second", shifter=True), ()))
    assert (entry.shifter.value, entry.senses[0].shifter.value, entry.disputed) == (False, True, True)


@pytest.mark.parametrize(("second", "shifts"), [(human(shifter=True), True), (human(shifter=False), False)])
def test_labels_of_senses_overrule_the_entrys_prediction(second, shifts):
    entry = with_senses(verb(predicted(0.5, shifter=not shifts)), of_senses=(human(shifter=False), second))
    assert entry.shifter == human(shifter=shifts)[0]


def test_a_shifter_never_shifts_in_none_of_its_uses():
    common, rare = senses(human(shifter=False), human(shifter=True))
    record = verb(senses=(replace(common, frequency=10_000), replace(rare, frequency=0)))
    entry = resolve(record, inventory=[record])["lose"]
    assert (entry.shift_rate, entry.shift_share) == (0.001, "under 1%")


def test_an_entry_has_the_values_of_its_usual_sense(complete):
    [fine] = complete.lookup("fine")
    assert values(fine) == {"polarity": "positive", "view": "speaker", "strength": 0.4}
    assert fine.usual_sense == "fine%3:00:02::"
    assert [values(sense) for sense in fine.senses] == [
        {"polarity": "neutral"},
        {"polarity": "positive", "view": "speaker"},
    ]
    [coarse] = complete.lookup("coarse")
    assert coarse.senses[0].view == coarse.view == human(view="speaker")[0]


@pytest.mark.parametrize(("polarity", "usual"), [("neutral", "lose%1"), ("positive", None)])
def test_a_users_label_of_an_entry_wins_over_labels_of_its_senses(polarity, usual):
    first, second = senses(model_labelled(polarity="negative"), model_labelled(polarity="neutral"))
    ours = verb(senses=(replace(first, usual=True), second))
    entry = resolve(verb(human(polarity=polarity)), ours, inventory=[ours])["lose"]
    assert (entry.polarity, entry.usual_sense) == (human(polarity=polarity)[0], usual)
    assert [sense.polarity.value for sense in entry.senses] == ["negative", "neutral"]


def test_some_sense_has_a_polar_entrys_polarity():
    entry = with_senses(verb(human(polarity="negative")), of_senses=[predicted(0.6, polarity="neutral")] * 2)
    polarities = [(sense.polarity.value, sense.polarity.evidence) for sense in entry.senses]
    assert polarities == [("negative", "predicted"), ("neutral", "predicted")]


def test_relations_lead_only_to_what_the_edition_has(complete):
    [sense] = complete.entry("en/ruin-verb").senses
    assert [(link.entry, link.synset) for link in sense.derivations] == [("en/ruination-noun", "00000006-n")]
    assert sense.hypernyms == ("00000005-v",)


@pytest.mark.parametrize(
    ("expression", "tied"),
    [
        ("make ends meet", "make-verb end-noun meet-verb"),
        ("paint the town red", "paint-verb the-other town-noun red-adjective"),
        ("come and go", "come-verb and-other go-verb"),
        ("add fuel to the fire", "add-verb fuel-noun to-other the-other fire-noun"),
        ("red tape", "red-adjective tape-noun"),
    ],
)
def test_a_component_is_the_reading_that_fits_its_place(starter, expression, tied):
    assert [part.entry.removeprefix("en/") for part in starter.lookup(expression)[0].components] == tied.split()


def test_two_sources_spell_a_new_word_differently():
    entries = resolve(
        Record("Defang", VERB, assertions=human(shifter=True)), Record("defang", VERB, assertions=human(view="actor"))
    )
    assert {lemma: values(entry) for lemma, entry in entries.items()} == {"Defang": {"shifter": True, "view": "actor"}}


def test_one_source_tells_new_words_apart_by_case():
    draft = Draft()
    draft.add([Record("pole", NOUN, assertions=human(shifter=False))])
    draft.add([Record("Pole", NOUN, assertions=human(polarity="neutral")), Record("pole", NOUN)])
    assert {entry.lemma: bool(entry.polarity) for entry, _ in draft.entries()} == {"Pole": True, "pole": False}


@pytest.mark.parametrize("listed", [{}, {"say": ["said"]}])
@pytest.mark.parametrize(("verb", "past"), [("fall", "falled"), ("think", "thinked"), ("say", "sayed")])
def test_a_regular_past_of_an_irregular_verb_is_found_but_not_published(verb, past, listed):
    words = [Word(verb, VERB), Word("walk", VERB)]
    (known, guessed), (regular, _) = map(Inflector(words, listed).known_and_guessed, words)
    assert past in guessed - known
    assert "walked" in regular
