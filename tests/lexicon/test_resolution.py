import pytest
from msgspec.structs import replace

from sentilemon.lexicon.draft import Draft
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
    assert entry.other_assertions == scores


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
