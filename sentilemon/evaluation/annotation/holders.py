"""Who holds the opinion that an MWE conveys? Section 6 of Wiegand, Schulder and Ruppenhofer."""

import csv
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

import msgspec

from sentilemon.builder.sources.magpie import IdiomUse, read_magpie
from sentilemon.builder.sources.sampling import Part, part_of
from sentilemon.builder.sources.variants import spelling_key
from sentilemon.evaluation.annotation import peers
from sentilemon.evaluation.annotation.annotators import DEFAULT, SPACY, Annotators
from sentilemon.evaluation.annotation.offsets import Offsets, word_offsets
from sentilemon.evaluation.metrics import f1, mean_scores, percent, permutation_p, retrieval_scores
from sentilemon.evaluation.reports import Measure, Report, Result
from sentilemon.home import PACKAGE_DATA
from sentilemon.lexicon.model import View
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text.annotator import Annotator
from sentilemon.text.results import Holder, Opinion

HOLDER_LABELS = PACKAGE_DATA / "evaluation" / "holders.csv"

HolderKind = Literal["speaker", "span", "implicit", "none"]


class HolderLabel(NamedTuple):
    """Who holds an opinion, according to a label or a system. `none` means that there is no opinion."""

    kind: HolderKind
    mentions: tuple[Offsets, ...] = ()  # of a span: a relative pronoun and its antecedent name the same holder


class HolderSentence(NamedTuple):
    text: str
    lemma: str
    span: Offsets  # of the expression
    label: HolderLabel


Systems = dict[str, list[HolderLabel]]
Views = Mapping[str, View]  # by lemma

SPEAKER, NOBODY = HolderLabel("speaker"), HolderLabel("none")
_NEURAL = "QA"
# Both were chosen on the development part. The model always answers, so an unsure answer stands for the speaker.
_QUESTION = "Who {}?"
_CONFIDENCE = 0.9


def idiom_uses(part: Part) -> dict[int, IdiomUse]:
    """By row number."""
    return {row: use for row, use in enumerate(read_magpie(), 1) if part_of(use.idiom) is part}


def idiom_offsets(use: IdiomUse) -> Offsets:
    """From the idiom's first keyword to its last."""
    spans = list(word_offsets(use.sentence, use.sentence.split()))
    return Offsets(spans[use.keywords[0]].start, spans[use.keywords[-1]].end)


def holder_sentences(uses: dict[int, IdiomUse]) -> list[HolderSentence]:
    """Those of `uses` that have a label."""
    sentences = []
    for label in csv.DictReader(HOLDER_LABELS.read_text(encoding="utf-8").splitlines()):
        if use := uses.get(int(label["row"])):
            holder = msgspec.convert((label["kind"], [*map(Offsets.parse, label["mentions"].split())]), HolderLabel)
            sentences.append(HolderSentence(use.sentence, use.idiom, idiom_offsets(use), holder))
    return sentences


def evaluate(
    sentences: Sequence[HolderSentence], subset: str, annotators: Annotators, splits: Sequence[Views], report: Report
) -> None:
    """`splits` holds, for each training split of the view classifier, its views of the MWEs that it has not seen."""
    systems = {name: annotated_holders(sentences, annotator) for name, annotator in annotators.variants.items()}
    baselines: Systems = {"SpeakerHolder": [SPEAKER] * len(sentences)}
    if not annotators.quick:
        with peers.unless_missing(_NEURAL, report.notes):
            baselines[_NEURAL] = answered_holders(sentences)
    parser = annotators.parsers.get(SPACY, annotators.default)
    agents = [_as_label(parser.agent(sentence.text, *sentence.span)) for sentence in sentences]
    systems |= _with_view(baselines, _edition_views(sentences, annotators.lexicon), agents)
    counts = {name: list(map(_counts, sentences, labels)) for name, labels in systems.items()}
    for name, labels in systems.items():
        measures: dict[str, Measure] = {**_scores(counts[name]), **_accuracy_by_kind(sentences, labels)}
        measures["p"] = None if name == DEFAULT else permutation_p(counts[name], counts[DEFAULT], f1)
        report.results.append(Result("Opinion holders", name, subset, len(sentences), measures))
    report.results += _unseen_results(sentences, subset, baselines, splits, agents)
    report.notes.append(
        "`speaker`, `span`, `implicit` and `none` are the shares of the sentences so labelled that come out right. "
        "`p` compares F1 with `default` by a paired permutation test."
    )


def annotated_holders(sentences: Sequence[HolderSentence], annotator: Annotator) -> list[HolderLabel]:
    """The annotator sees raw text: unlike the other systems, it has to find the expression."""
    annotations = annotator.annotate_all(sentence.text for sentence in sentences)
    return [
        next((_as_label(opinion.holder) for opinion in annotation.opinions if _is_about(opinion, sentence)), NOBODY)
        for sentence, annotation in zip(sentences, annotations, strict=True)
    ]


def _is_about(opinion: Opinion, sentence: HolderSentence) -> bool:
    """An opinion of one of an MWE's words is not the MWE's."""
    return sentence.span.overlaps(opinion.expression) and (" " in opinion.expression.lemma or " " not in sentence.lemma)


def answered_holders(sentences: Sequence[HolderSentence]) -> list[HolderLabel]:
    answers = peers.answers([(_QUESTION.format(each.span.of(each.text)), each.text) for each in sentences])
    return [HolderLabel("span", (answer.span,)) if answer.confidence >= _CONFIDENCE else SPEAKER for answer in answers]


def is_right(sentence: HolderSentence, label: HolderLabel) -> bool:
    """A span has to overlap a labelled mention, and must not get there by taking in the whole expression."""
    if label.kind != "span" or sentence.label.kind != "span":
        return label.kind == sentence.label.kind
    span = label.mentions[0]
    return any(map(span.overlaps, sentence.label.mentions)) and not sentence.span.is_within(span)


def _as_label(holder: Holder) -> HolderLabel:
    return HolderLabel(holder.kind, (Offsets(holder.span.start, holder.span.end),) if holder.span else ())


def _edition_views(sentences: Sequence[HolderSentence], lexicon: Lexicon) -> list[View | None]:
    entries = lexicon.entries_where("language = 'en' AND view IS NOT NULL AND lemma LIKE '% %'")
    views = {spelling_key(entry.lemma): View(str(entry.view.value)) for entry in entries if entry.view}
    return [views.get(spelling_key(sentence.lemma)) for sentence in sentences]


def _with_view(baselines: Systems, views: Sequence[View | None], agents: Sequence[HolderLabel]) -> Systems:
    """Add the article's View, and the neural baseline overruled wherever View names a holder in the sentence."""
    by_view = [
        NOBODY if view is None else SPEAKER if view is View.SPEAKER else agent
        for view, agent in zip(views, agents, strict=True)
    ]
    systems = baselines | {"View": by_view}
    if _NEURAL in baselines:
        pairs = zip(by_view, baselines[_NEURAL], strict=True)
        systems[f"{_NEURAL} + View"] = [own if own.kind == "span" else answered for own, answered in pairs]
    return systems


def _unseen_results(
    sentences: Sequence[HolderSentence],
    subset: str,
    baselines: Systems,
    splits: Sequence[Views],
    agents: Sequence[HolderLabel],
) -> list[Result]:
    """Section 6.2: each split tests every system on the MWEs that its classifier has not seen. Scores are means."""
    keys = [spelling_key(sentence.lemma) for sentence in sentences]
    scores: dict[str, list[dict[str, float]]] = {}
    sizes = []
    for split in splits:
        views = [*map({spelling_key(lemma): view for lemma, view in split.items()}.get, keys)]
        unseen = [number for number, view in enumerate(views) if view]
        sizes.append(len(unseen))
        for name, labels in _with_view(baselines, views, agents).items():
            scores.setdefault(name, []).append(_scores([_counts(sentences[each], labels[each]) for each in unseen]))
    return [
        Result(
            "Opinion holders, with predicted views of unseen MWEs", name, subset, round(fmean(sizes)), mean_scores(runs)
        )
        for name, runs in scores.items()
    ]


def _counts(sentence: HolderSentence, label: HolderLabel) -> tuple[int, int, int]:
    """The sentence's correct, predicted and labelled holders."""
    return label != NOBODY and is_right(sentence, label), label != NOBODY, sentence.label != NOBODY


def _scores(counts: Sequence[tuple[int, int, int]]) -> dict[str, float]:
    return retrieval_scores(*(sum(each[column] for each in counts) for column in range(3)))


def _accuracy_by_kind(sentences: Sequence[HolderSentence], labels: Sequence[HolderLabel]) -> dict[str, float | None]:
    pairs = list(zip(sentences, labels, strict=True))
    return {
        kind: percent(is_right(sentence, label) for sentence, label in pairs if sentence.label.kind == kind)
        for kind in ("speaker", "span", "implicit", "none")
    }
