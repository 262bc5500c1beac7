"""The built-in analyser: phrases and their roles, read off the tags around a word."""

from collections.abc import Container, Sequence

from sentilemon.text.english import phrases, verbs
from sentilemon.text.english.phrases import REACH
from sentilemon.text.structure import NOTHING


class ShallowStructure:
    """A `Structure` from tags alone. The tags end in two full stops, so position -1 is one as well."""

    __slots__ = ("tags", "words")

    def __init__(self, words: Sequence[str], tags: str) -> None:
        self.words = words
        self.tags = tags

    def object(self, head: int, last: int) -> range:
        if not (found := phrases.OBJECT.match(self.tags, last + 1)):
            return NOTHING
        start, end = found.span(1)
        conjunction = self.tags.find("C", start, end)
        if conjunction > 0 and self.words[head].endswith("ed") and self.words[conjunction + 1].endswith("ed"):
            end = conjunction  # a second verb: "killed forty people and wounded hundreds"
        return range(start, end)

    def prepositional(self, head: int, last: int, prepositions: Container[str]) -> range:
        place = last + 1
        for _ in range(2):  # "protects it in winter from rust"
            if not (found := phrases.UP_TO_PREPOSITION.match(self.tags, place)):
                break
            place = found.end()
            if self.words[place - 1] in prepositions or " ".join(self.words[place - 2 : place]) in prepositions:
                found = phrases.PREPOSITIONAL_OBJECT.match(self.tags, place)
                return range(*found.span()) if found else NOTHING
            if self.tags[head] == "N":  # a later preposition belongs to the nearer noun
                break
        return NOTHING

    def complement(self, head: int, last: int) -> range:
        found = phrases.COMPLEMENT.match(self.tags, last + 1)
        if not found and self.tags[last + 1] == "K" and self.words[last + 1] == "that":
            found = phrases.THAT_CLAUSE.match(self.tags, last + 1)
        return range(*found.span()) if found else NOTHING

    def modified(self, adjective: int) -> range:
        found = phrases.MODIFIED.match(self.tags, adjective + 1)
        return range(*found.span(1)) if found else NOTHING

    def compound(self, noun: int) -> range:
        return range(noun - 1, noun) if self.tags[noun - 1] == "N" and self.tags[noun + 1] != "N" else NOTHING

    def possessor(self, noun: int) -> range:
        place = self._skip_back(noun - 1, "ARN")
        if self.tags[place] == "Z":
            return self._phrase_ending_at(place - 1)
        return range(place, place + 1) if self.tags[place] == "S" else NOTHING

    def governing_verb(self, noun: int) -> int | None:
        place = self._skip_back(noun - 1, "ARD")
        return place if self.tags[place] in "VGH" else None

    def subject(self, head: int) -> range:
        limit = head - REACH
        place: int | None = head
        while place is not None and place > limit:
            phrase, place = self._subject_or_controller(place)
            if phrase:
                return phrase
        return NOTHING

    def controller(self, verb: int) -> range:
        """The phrase before an infinitive that is its subject: "asked him to leave"."""
        return self._controller(verb - 1, takes_object=True)[0] if self.tags[verb - 1] == "T" else NOTHING

    def _subject_or_controller(self, verb: int) -> tuple[range, int | None]:
        """The verb's own subject, or else an earlier verb whose subject it shares."""
        tags, words = self.tags, self.words
        place = self._skip_back(verb - 1, "RBHM")
        if tags[place] == "D" and words[place] in ("all", "both", "each") and tags[place - 1] in "INUBHM":
            place = self._skip_back(place - 1, "RBHM")
        match tags[place]:
            case "N" | "I" | "U" | "O" | "D" if words[place] not in ("a", "an", "the", "there"):
                return self._whole_subject(place), None
            case "S" | "Z":
                return self.possessor(place + 1), None
            case "W":
                return self._antecedent(place), None
            case "T":
                return self._controller(place, takes_object=True)
            case "E" | "F":
                phrase, earlier = self._controller(
                    place, takes_object=words[place] in verbs.OBJECT_CONTROL_PREPOSITIONS
                )
                return (phrase, earlier) if phrase or earlier is not None else (self._next_subject(verb), None)
            case "," if tags[verb] != "G" and (phrase := self._before_insertion(place)):
                return phrase, None
            case "C" | "," | "K":
                earlier = self._earlier_verb(place, finite=True)
                return (self._next_subject(verb), None) if earlier is None else (NOTHING, earlier)
            case "V" | "P" | "G" | "A" | "Q":
                if tags[verb] in "GPA" or place == verb - 1:
                    return NOTHING, place
                return self._subject_around_clause(place), None
        return self._next_subject(verb), None

    def _controller(self, marker: int, takes_object: bool) -> tuple[range, int | None]:
        """Who does what follows "to" or a preposition."""
        tags, words = self.tags, self.words
        place = self._skip_back(marker - 1, "R")
        if takes_object and tags[place] in "NOU":
            phrase = self._phrase_ending_at(place)
            before = phrase.start - 1
            if tags[before] in "VGE" and self._may_act(phrase):
                is_object = tags[before] != "E" and words[before] not in verbs.SUBJECT_CONTROL
                if is_object or words[before] == "for" or words[before - 1] in verbs.CONTROL_WITH_ON:
                    return phrase, None
            if owner := self.possessor(place):  # "his decision to leave"
                return owner, None
        earlier = self._earlier_verb(marker, finite=False)
        if earlier is not None and tags[earlier] == "B" and words[self._skip_back(earlier, "RBHM")] in ("it", "there"):
            return NOTHING, None  # "it is easy to"
        return NOTHING, earlier

    def _may_act(self, phrase: range) -> bool:
        return self.tags[phrase[-1]] != "N" or self.words[phrase[-1]] not in verbs.NOUNS_WITH_AN_INFINITIVE

    def _whole_subject(self, end: int) -> range:
        """The noun phrase before a verb, which may end in prepositional phrases, conjuncts or a relative clause."""
        tags = self.tags
        nearest = phrase = self._phrase_ending_at(end)
        if tags[end] == "I":
            return nearest
        while tags[phrase.start - 1] in "FECT" and tags[phrase.start - 2] in "NDU" and end - phrase.start < REACH:
            link = tags[phrase.start - 1]
            outer = self._phrase_ending_at(phrase.start - 2)
            if link != "F" and (
                self.words[phrase.start - 1] in phrases.ALSO_CONJUNCTIONS
                or (link == "C" and tags[outer.start - 1] in "VGPETBHQF")
            ):
                return phrase
            phrase = range(outer.start, phrase.stop) if link in "FC" else outer
        if tags[phrase.start - 1] in "VGH" and tags[before := self._skip_back(phrase.start - 2, "RBHM")] == "W":
            return self._antecedent(before)  # "people who buy it love it"
        return nearest if tags[phrase.start - 1] == "E" and phrase.stop <= end else phrase

    def _antecedent(self, relative: int) -> range:
        place = self._skip_back(relative - 1, ",")
        return self._phrase_ending_at(place) if self.tags[place] in "NDUIO" else range(relative, relative + 1)

    def _before_insertion(self, comma: int) -> range:
        """The subject in "Ann, who was tired, left" and "Ann, a nurse, left"."""
        opening = self.tags.rfind(",", max(comma - REACH, 0), comma)
        inside = self.tags[opening + 1 : comma]
        if opening < 1 or self.tags[opening - 1] not in "NIU" or "." in inside or inside[:1] in ("V", "C"):
            return NOTHING
        phrase = self._whole_subject(opening - 1)
        return phrase if self.tags[phrase.start - 1] in ".,KC" else NOTHING

    def _subject_around_clause(self, end: int) -> range:
        """The subject in "everyone I met has"."""
        relative = self.tags.rfind("W", max(end - 8, 0), end)
        return self._antecedent(relative) if relative > 0 and "." not in self.tags[relative:end] else NOTHING

    def _next_subject(self, verb: int) -> range:
        """The subject in "Losing hope, she left"."""
        found = phrases.NEXT_CLAUSE.match(self.tags, verb) if self.tags[verb] in "GPA" else None
        return range(*found.span(1)) if found else NOTHING

    def _earlier_verb(self, start: int, finite: bool) -> int | None:
        tags = self.tags
        for place in range(start - 1, max(start - REACH, -1), -1):
            if tags[place] == ".":
                break
            if tags[place] in "VBHMP" or (tags[place] == "G" and not finite):
                return place
        return None

    def _phrase_ending_at(self, end: int) -> range:
        tags = self.tags
        start = end
        if tags[end] == "N":
            while end - start < 8 and (tags[start - 1] in "NAZ" or tags[start - 2 : start + 1] in ("DRA", "SRA")):
                if self.words[start - 1] in phrases.TIMES:  # "the first time Ann complained"
                    return range(start, end + 1)
                start -= 1
            start = self._skip_back(start - 1, "DS") + 1
        return range(start, end + 1)

    def _skip_back(self, place: int, skipped: str) -> int:
        tags, limit = self.tags, place - 6
        while tags[place] in skipped and place > limit:
            place -= 1
        return place
