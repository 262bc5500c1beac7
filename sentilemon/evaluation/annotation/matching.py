"""How many of the MWEs that people marked does the matcher find?"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sentilemon.builder.sources.magpie import IdiomUse
from sentilemon.builder.sources.variants import family_key, spelling_key
from sentilemon.evaluation.annotation.annotators import DEFAULT
from sentilemon.evaluation.annotation.holders import idiom_offsets
from sentilemon.evaluation.annotation.offsets import Offsets
from sentilemon.evaluation.annotation.parseme import MarkedExpression, TreeSentence
from sentilemon.evaluation.metrics import percent, retrieval_scores
from sentilemon.evaluation.reports import Measure, Report, Result
from sentilemon.lexicon.model import Entry
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text.annotator import Annotator
from sentilemon.text.matcher import Matcher
from sentilemon.text.tokens import offsets, tokenize

_PARSEME_KINDS = {"idioms": "VID", "light verbs": "LVC", "particle verbs": "VPC"}


class Mention(NamedTuple):
    lemma: str
    words: list[Offsets]


class Finder:
    """The matcher for all of an edition's English verbal MWEs, given raw text."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.entries: list[Entry] = lexicon.entries_where("language = 'en' AND pos = 'verb' AND lemma LIKE '% %'")
        self._matcher = Matcher(entry.lemma for entry in self.entries)

    def find(self, text: str) -> list[Mention]:
        words = tokenize(text)
        spans = list(map(Offsets, *offsets(text, words)))
        matches = self._matcher.find(words)
        return [Mention(match.expression, [spans[each] for each in match.positions]) for match in matches]


def evaluate_magpie(
    uses: Collection[IdiomUse], subset: str, finder: Finder, annotator: Annotator, report: Report
) -> None:
    """The matcher on the idioms that the edition has, and the annotator's opinions on those that have a view."""

    def opinions(text: str) -> list[Mention]:
        spans = (opinion.expression for opinion in annotator.annotate(text).opinions)
        return [Mention(span.lemma, [Offsets(span.start, span.end)]) for span in spans]

    subjective = [entry for entry in finder.entries if entry.view]
    for name, find, entries in ((DEFAULT, finder.find, finder.entries), ("opinions", opinions, subjective)):
        known = known_uses(uses, entries)
        for usage, is_figurative in (("figurative", True), ("literal", False)):
            found = [
                (use.idiom, is_found(use, find(use.sentence))) for use in known if use.is_figurative is is_figurative
            ]
            measures: dict[str, Measure] = {"found": percent(hit for _, hit in found), "idioms": len(dict(found))}
            report.results.append(Result("Matcher on MAGPIE", name, f"{subset}, {usage}", len(found), measures))


def known_uses(uses: Collection[IdiomUse], entries: Iterable[Entry]) -> list[IdiomUse]:
    """The uses of those idioms that are among `entries`, in some spelling."""
    spellings = {spelling_key(entry.lemma) for entry in entries}
    known = {idiom for idiom in {use.idiom for use in uses} if spelling_key(idiom) in spellings}
    return [use for use in uses if use.idiom in known]


def is_found(use: IdiomUse, mentions: Iterable[Mention]) -> bool:
    """Whether the idiom itself is matched, or a variant with the same content words, and in the right place."""
    span = idiom_offsets(use)
    return any(
        any(key(mention.lemma) == key(use.idiom) for key in (spelling_key, family_key))
        for mention in mentions
        if any(map(span.overlaps, mention.words))
    )


def evaluate_parseme(sentences: Sequence[TreeSentence], subset: str, finder: Finder, report: Report) -> None:
    subjective = {entry.lemma for entry in finder.entries if entry.view}
    mentions = [finder.find(sentence.text) for sentence in sentences]
    with_view = [[mention for mention in found if mention.lemma in subjective] for found in mentions]
    for name, found in ((DEFAULT, mentions), ("MWEs with a view", with_view)):
        marked = [
            (expression.category, is_matched(expression, sentence, matches))
            for sentence, matches in zip(sentences, found, strict=True)
            for expression in sentence.expressions
        ]
        correct = sum(hit for _, hit in marked)
        measures: dict[str, Measure] = {**retrieval_scores(correct, sum(map(len, found)), len(marked))}
        for kind, category in _PARSEME_KINDS.items():
            recall = percent(hit for each, hit in marked if each.startswith(category))
            measures[f"recall_{kind.replace(' ', '_')}"] = recall
        report.results.append(Result("Matcher on PARSEME", name, subset, len(marked), measures))


def is_matched(expression: MarkedExpression, sentence: TreeSentence, mentions: Collection[Mention]) -> bool:
    """Whether a mention shares two words with it. Dictionaries and PARSEME differ on articles and prepositions."""
    words = [sentence.tokens[position].span for position in expression.positions]
    return any(sum(any(map(word.overlaps, mention.words)) for word in words) > 1 for mention in mentions)
