"""Is the holder that the annotator names the subject that people drew in PARSEME's trees?"""

from collections.abc import Iterator, Sequence

from sentilemon.builder.applications.contenders import Contenders
from sentilemon.builder.applications.measures import percent
from sentilemon.builder.applications.offsets import Offsets
from sentilemon.builder.applications.parseme import TreeSentence
from sentilemon.builder.results import Report, Result
from sentilemon.lexicon.model import View
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text.annotator import Annotator
from sentilemon.text.results import Holder, Opinion


def evaluate(sentences: Sequence[TreeSentence], subset: str, contenders: Contenders, report: Report) -> None:
    for name, annotator in contenders.parsers.items():
        judged = {
            "actor-view verbs": list(judge_opinions(sentences, annotator, contenders.lexicon)),
            "marked MWEs": list(judge_marked_expressions(sentences, annotator)),
        }
        for verbs, hits in judged.items():
            row = Result("Holders on PARSEME", name, f"{subset}, {verbs}", len(hits), {"accuracy": percent(hits)})
            report.results.append(row)


def judge_opinions(sentences: Sequence[TreeSentence], annotator: Annotator, lexicon: Lexicon) -> Iterator[bool]:
    """For each opinion that the annotator finds on a verb with a subject, and gives to the agent."""
    annotations = annotator.annotate_all(sentence.text for sentence in sentences)
    for sentence, annotation in zip(sentences, annotations, strict=True):
        verbs = [(position, token.place) for position, token in enumerate(sentence.tokens) if token.tag == "VERB"]
        for opinion in annotation.opinions:
            verb = next((position for position, place in verbs if place.overlaps(opinion.expression)), None)
            if verb is not None and (agent := sentence.agent(verb)) and _belongs_to_agent(opinion, lexicon):
                yield _names(opinion.holder, agent)


def judge_marked_expressions(sentences: Sequence[TreeSentence], annotator: Annotator) -> Iterator[bool]:
    """For each marked MWE with a subject, whether or not the lexicon knows it."""
    for sentence in sentences:
        for verb in map(sentence.verb_of, sentence.expressions):
            if agent := sentence.agent(verb):
                yield _names(annotator.agent(sentence.text, *sentence.tokens[verb].place), agent)


def _belongs_to_agent(opinion: Opinion, lexicon: Lexicon) -> bool:
    entries = lexicon.lookup(opinion.expression.lemma, "verb", "en")[:1] if opinion.view == View.ACTOR else []
    return any(entry.holder is None or entry.holder.value == "agent" for entry in entries)


def _names(holder: Holder, heads: Sequence[Offsets]) -> bool:
    return any(head.overlaps(holder.span) for head in heads) if holder.span else False
