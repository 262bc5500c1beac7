"""The full edition, and the published labels on other wordnets."""

from collections import Counter

import pytest

from sentilemon.builder import published
from sentilemon.lexicon.manifest import WORDNET_31_SYNSETS
from sentilemon.lexicon.model import Attribute, Evidence
from tests.builder.conftest import DEBIAN_WORDNET, build_own
from tests.support import require

SHIFTING_SENSES = 2131


def test_denied_finds_a_human_labelled_shifter_with_its_senses(full):
    deny = full.lookup("denied")[0]
    assert (deny.id, deny.shifter.value, deny.shifter.evidence) == ("en/deny-verb", True, Evidence.HUMAN)
    assert len(deny.senses) == 7
    assert [sense.synset for sense in deny.senses if not sense.shifter.value] == ["01070402-v"]
    first = deny.senses[0]
    assert (first.synset, first.ili, first.oewn) == ("00818217-v", "i25743", "oewn-00818217-v")
    assert [scope.value for scope in first.scopes] == ["comp"]
    assert first.definition
    assert first.examples
    assert (deny.polarity.value, deny.polarity.source) == ("negative", "hu-liu")


def test_threw_in_the_towel_finds_an_actor_view_and_its_words_in_order(full):
    expression = full.lookup("threw in the towel")[0]
    assert expression.view.value == "actor"
    words = [full.entry(component.entry).id for component in expression.components]
    assert words == ["en/throw-verb", "en/in-other", "en/the-other", "en/towel-noun"]


def test_no_published_label_is_dropped(full):
    labelled, used, shifting = {}, set(), set()
    for entry in full:
        used.update(each.source for each in entry.assertions)
        for each in entry.assertions:
            if each.attribute is Attribute.SHIFTER and each.source in ("schulder-lemmas", "schulder-german"):
                labelled[entry.language, entry.lemma.lower(), entry.pos] = entry.shifter.value, bool(entry.senses)
        shifting.update(
            (entry.lemma.lower(), sense.synset) for sense in entry.senses if sense.scopes and is_human(sense)
        )
    english = {key: value for key, value in labelled.items() if key[0] == "en"}
    assert Counter(language for language, _, _ in labelled) == {"en": 9145, "de": 2595}
    assert sum(shifts for shifts, _ in english.values()) == 2521
    without_senses = {key[1] for key, (_, has_senses) in english.items() if not has_senses}
    assert without_senses == {"supercede", "cope with", "non-white", "colored"}
    assert len(shifting) == SHIFTING_SENSES
    assert shifting == {(verb.lemma, synset) for verb, senses in published.sense_labels().items() for synset in senses}
    assert {source.id for source in full.manifest.sources} == used | {"wordnet", "oewn", "cili"}
    assert full.manifest.synset_links == WORDNET_31_SYNSETS


def is_human(sense):
    return sense.shifter.evidence is Evidence.HUMAN


@pytest.mark.parametrize(
    ("wordnet", "unshifting", "links"),
    [("oewn:2025", "01070402-v", "https://en-word.net/id/oewn-"), (str(DEBIAN_WORDNET), "01068398-v", None)],
    ids=["Open English WordNet 2025", "Debian's 3.0"],
)
def test_sense_labels_cross_to_another_wordnet_or_are_reported(mirror, wordnet, unshifting, links):
    require(links or DEBIAN_WORDNET.is_dir(), "needs Debian's package wordnet-base")
    lexicon, report = build_own(wordnet=wordnet, published=True)
    senses = lexicon.entry("en/deny-verb").senses
    assert [sense.synset for sense in senses if not sense.shifter.value] == [unshifting]
    assert (senses[0].ili, senses[0].scopes[0].value, bool(senses[0].definition)) == ("i25743", "comp", True)
    lost = sum(report.uncrossed_labels.values())
    assert 0 < lost < 20
    assert lexicon.manifest.counts["human_shifting_senses"] + lost == SHIFTING_SENSES
    assert lexicon.manifest.synset_links == links
    assert "wordnet" not in [source.id for source in lexicon.manifest.sources]


def test_a_label_of_a_spelling_is_human_only_where_it_has_one_reading(full):
    def polarity(entry_id):
        return full.entry(f"en/{entry_id}").polarity

    assert (polarity("abysmal-adjective").evidence, polarity("abysmal-adjective").source) == ("human", "hu-liu")
    assert (polarity("beautifully-adverb").evidence, full.entry("en/beautifully-other")) == ("human", None)
    for entry_id in ("fine-noun", "won-noun", "patient-noun", "pan-noun", "disabled-noun"):
        assert polarity(entry_id).value == "neutral"
        [listed] = [each for each in full.entry(f"en/{entry_id}").other_assertions if each.source == "hu-liu"]
        assert listed.evidence == "predicted"


def test_a_misspelling_is_a_form(full):
    [entry] = full.lookup("disapointed")
    assert (entry.id, "disapointed" in entry.misspellings) == ("en/disappointed-adjective", True)


def test_a_word_for_a_group_is_neutral_and_shows_what_the_list_says(full):
    entry = full.entry("en/undocumented-adjective")
    assert (entry.polarity.value, entry.view) == ("neutral", None)
    assert ("negative", "human", "hu-liu") in {(each.value, each.evidence, each.source) for each in entry.assertions}


def test_senses_have_wordnets_relations(full):
    deny = full.entry("en/deny-verb").senses[0]
    assert "en/denial-noun" in {link.entry for link in deny.derivations}
    assert "en/admit-verb" in {link.entry for link in deny.antonyms}
    assert "contradict" in {entry.lemma for entry in full.lookup(deny.hypernyms[0])}
    assert "en/angry-adjective" in {link.entry for link in full.entry("en/angrily-adverb").senses[0].derivations}
