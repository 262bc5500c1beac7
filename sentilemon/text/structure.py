"""What the shifting and holder rules ask about a sentence. `shallow` and `parsed` each answer it."""

from collections.abc import Container
from typing import Protocol

NOTHING = range(0)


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
