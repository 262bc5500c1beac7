"""What the shifting and holder rules ask about a sentence. `shallow` and `parsed` each answer it."""

from collections.abc import Container
from typing import Protocol

from sentilemon.text import english as en

NOTHING = range(0)
REACH = 40  # No relation spans more words, which keeps time linear in a text without punctuation.

# "She promised him to come" is her coming; "she asked him to come" is his.
SUBJECT_CONTROL = en.words("""promise promises promised use uses used using spend spends spent do does did done
    make makes made making have has had""")
# "They accused him of cheating" is his cheating; "they won it by cheating" is theirs.
OBJECT_CONTROL_PREPOSITIONS = en.words("of for from into")


class Structure(Protocol):
    """A word is given by its position, and a phrase as a range of positions, empty if there is none.

    `last` is the last word of a predicate that has several, such as "put an end to".
    """

    tags: str  # as `tagging` describes them

    def subject(self, head: int) -> range:
        """The subject of a verb or predicative adjective, also through control, coordination and relative clauses."""

    def object(self, head: int, last: int) -> range:
        """The direct object, or that of the preposition in which the predicate ends."""

    def prepositional(self, head: int, last: int, prepositions: Container[str]) -> range:
        """The object of one of the word's prepositions."""

    def complement(self, head: int, last: int) -> range:
        """The infinitive, gerund or that-clause that the word takes."""

    def modified(self, adjective: int) -> range:
        """The noun that an attributive adjective describes."""

    def compound(self, noun: int) -> range:
        """The nouns that modify a noun: "cancer" in "cancer cure"."""

    def possessor(self, noun: int) -> range: ...

    def governing_verb(self, noun: int) -> int | None:
        """The verb whose direct object the noun is."""
