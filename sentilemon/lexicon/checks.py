"""Find what an edition's entries say that cannot be true. Each check has a code that never changes."""

from collections.abc import Iterator
from typing import NamedTuple

from sentilemon.lexicon import shipped
from sentilemon.lexicon.components import FUNCTION_WORDS
from sentilemon.lexicon.inflection import head_position
from sentilemon.lexicon.model import Assertion, Entry, Evidence, PartOfSpeech, Polarity, Sense, lookup_key
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.resolution import DEPENDS_ON, contradicts

MESSAGES = {
    "component-entry": "A component has no entry.",
    "component-word": "A component is tied to a word that it cannot stand for.",
    "relation-target": "A relation leads to a sense or synset that the edition lacks.",
    "modifier-conflict": "A negation word is no shifter.",
    "factor-conflict": "The factor does not fit the kind of modifier.",
    "direction-conflict": "A word that does not shift has a direction.",
    "scope-conflict": "A word or sense that neither shifts nor modifies has a scope.",
    "holder-conflict": "A word without an actor view has a holder position.",
    "strength-conflict": "The strength does not have the sign of the polarity.",
    "desirability-conflict": "The desirability opposes the polarity.",
    "weight-conflict": "The weight opposes the polarity, or stands beside the publisher's own label.",
    "negated-weight-conflict": "A predicted negated weight stands beside the publisher's own label.",
    "warning-weight-conflict": "A predicted warning weight stands beside the publisher's own label.",
    "no-shifting-sense": "A shifter is predicted to shift in none of its senses.",
    "shifting-sense": "A word that does not shift has a sense that is predicted to.",
    "shift-rate-conflict": "A shifter has a shift rate of 0, or one without senses.",
    "usual-sense-conflict": "The polarity or view is not that of the usual sense.",
    "spelling-label": "A label of a spelling with several readings is given as a person's label of this entry.",
    "misspelling-entry": "A misspelling of another word is a headword.",
    "group-opinion": "A word for a group of people has a polarity or view that the publisher did not give it.",
}
_SPELLING_SOURCE = "hu-liu"  # its list has no parts of speech
_READINGS = "SELECT id FROM terms JOIN entries USING (entry) WHERE key = ? AND kind < 2"


class Finding(NamedTuple):
    code: str
    subject: str
    message: str


def findings(lexicon: Lexicon) -> Iterator[Finding]:
    """An edition of format 1 was made without most of these rules, so only its links are checked."""
    context = _Context(lexicon)
    for entry in lexicon:
        codes = list(context.links(entry))
        if lexicon.manifest.format_version > 1:
            codes += (*_contradictions(entry), *context.untruths(entry))
        yield from (Finding(code, entry.iri, MESSAGES[code]) for code in dict.fromkeys(codes))


def _contradictions(entry: Entry) -> Iterator[str]:
    """Labels may disagree with each other, since none is ever changed. A prediction has to agree with what won."""
    for part in entry.with_senses:
        winners = {each.attribute: each for each in part.chosen}
        for each in (*part.chosen, *(each for each in part.other_assertions if not each.is_label)):
            if each.attribute in DEPENDS_ON and contradicts(each, winners):
                yield f"{each.attribute.replace('_', '-')}-conflict"
    judged = [sense.shifter for sense in entry.senses if sense.shifter]
    if entry.shifter and entry.shifter.value:
        if not any(each.value for each in judged) and not all(each.is_label for each in judged):
            yield "no-shifting-sense"
        if entry.shift_rate == 0 or (entry.shift_rate and not judged):
            yield "shift-rate-conflict"
    elif entry.shifter and any(each.value and not each.is_label for each in judged):
        yield "shifting-sense"
    if any(sense.key == entry.usual_sense and _differs(sense, entry) for sense in entry.senses):
        yield "usual-sense-conflict"


def _differs(sense: Sense, entry: Entry) -> bool:
    other_polarity = sense.polarity and entry.polarity and sense.polarity.value != entry.polarity.value
    return bool(other_polarity or (sense.view and sense.view.value != (entry.view and entry.view.value)))


class _Context:
    """The checks that look beyond one entry."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._ids = {entry_id for (entry_id,) in lexicon.select("SELECT id FROM entries")}
        self._senses = {(entry.id, sense.synset) for entry in lexicon for sense in entry.senses}
        self._synsets = {synset for _, synset in self._senses}
        self._misspellings = {form for each in shipped.read_labels(shipped.MISSPELLINGS) for form in each.misspellings}
        has_labels = any(source.id == shipped.LABELS.id for source in lexicon.manifest.sources)
        self._groups = shipped.neutral_groups() if has_labels else set()

    def links(self, entry: Entry) -> Iterator[str]:
        if any(component.entry not in self._ids for component in entry.components):
            yield "component-entry"
        for sense in entry.senses:
            senses = {(link.entry, link.synset) for link in (*sense.derivations, *sense.antonyms)}
            if not (senses <= self._senses and self._synsets.issuperset(sense.hypernyms)):
                yield "relation-target"

    def untruths(self, entry: Entry) -> Iterator[str]:
        for position, component in enumerate(entry.components):
            text = component.text.strip(",") or component.text
            is_verb = entry.pos is PartOfSpeech.VERB and position == head_position(entry.word)
            fits = not is_verb or text in FUNCTION_WORDS or component.entry.endswith("-verb")
            if not (fits and (component.entry,) in self._lexicon.select(_READINGS, (lookup_key(text),))):
                yield "component-word"
        if any(each.source == _SPELLING_SOURCE and each.is_label for each in entry.assertions):
            if entry.lemma in self._misspellings:
                yield "misspelling-entry"
            alike = self._lexicon.lookup(entry.lemma, language=entry.language)
            if sum(each.lemma == entry.lemma and bool(each.senses or each.assertions) for each in alike) > 1:
                yield "spelling-label"
        if entry.word in self._groups and any(map(_is_unwanted_opinion, (entry.polarity, entry.view))):
            yield "group-opinion"


def _is_unwanted_opinion(assertion: Assertion | None) -> bool:
    """Whether it gives an opinion, and is not the publisher's own label."""
    if assertion is None or assertion.value == Polarity.NEUTRAL:
        return False
    return assertion.evidence is Evidence.PREDICTED or assertion.source in (shipped.LABELS.id, _SPELLING_SOURCE)
