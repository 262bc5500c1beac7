"""Who holds the opinion that an MWE conveys? Section 6 of Wiegand, Schulder and Ruppenhofer."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from sentilemon.builder.applications import peers
from sentilemon.builder.applications.contenders import DEFAULT, SPACY, Contenders
from sentilemon.builder.applications.idiomfiles import HolderSentence, Holding
from sentilemon.builder.applications.measures import percent, retrieval_scores
from sentilemon.builder.applications.offsets import Offsets
from sentilemon.builder.applications.significance import f1, paired_p
from sentilemon.builder.results import Measure, Report, Result
from sentilemon.builder.sources.variants import spelling_key
from sentilemon.lexicon.model import View
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text.annotator import Annotator
from sentilemon.text.results import Holder, Opinion

Systems = dict[str, list[Holding]]
Views = Mapping[str, View]  # by lemma

SPEAKER, NOBODY = Holding("speaker"), Holding("none")
_NEURAL = "QA"
# Both were chosen on the development part. The model always answers, so an unsure answer stands for the speaker.
_QUESTION = "Who {}?"
_CONFIDENCE = 0.9


def evaluate(
    sentences: Sequence[HolderSentence], subset: str, contenders: Contenders, splits: Sequence[Views], report: Report
) -> None:
    """`splits` holds, for each training split of the view classifier, its views of the MWEs that it has not seen."""
    systems = {name: annotated_holders(sentences, annotator) for name, annotator in contenders.variants.items()}
    baselines: Systems = {"SpeakerHolder": [SPEAKER] * len(sentences)}
    if not contenders.quick:
        with peers.unless_missing(_NEURAL, report.notes):
            baselines[_NEURAL] = answered_holders(sentences)
    parser = contenders.parsers.get(SPACY, contenders.default)
    agents = [_holding(parser.agent(sentence.text, *sentence.place)) for sentence in sentences]
    systems |= _with_view(baselines, _edition_views(sentences, contenders.lexicon), agents)
    counts = {name: list(map(_counts, sentences, holdings)) for name, holdings in systems.items()}
    for name, holdings in systems.items():
        measures: dict[str, Measure] = {**_scores(counts[name]), **_accuracy_by_kind(sentences, holdings)}
        measures["p"] = None if name == DEFAULT else paired_p(counts[name], counts[DEFAULT], f1)
        report.results.append(Result("Opinion holders", name, subset, len(sentences), measures))
    report.results += _unseen_results(sentences, subset, baselines, splits, agents)
    report.notes.append(
        "`speaker`, `span`, `implicit` and `none` are the shares of the sentences so labelled that come out right. "
        "`p` compares F1 with `default` by a paired permutation test."
    )


def annotated_holders(sentences: Sequence[HolderSentence], annotator: Annotator) -> list[Holding]:
    """The annotator sees raw text: unlike the other systems, it has to find the expression."""
    annotations = annotator.annotate_all(sentence.text for sentence in sentences)
    return [
        next((_holding(opinion.holder) for opinion in annotation.opinions if _is_about(opinion, sentence)), NOBODY)
        for sentence, annotation in zip(sentences, annotations, strict=True)
    ]


def _is_about(opinion: Opinion, sentence: HolderSentence) -> bool:
    """An opinion of one of an MWE's words is not the MWE's."""
    return sentence.place.overlaps(opinion.expression) and (
        " " in opinion.expression.lemma or " " not in sentence.lemma
    )


def answered_holders(sentences: Sequence[HolderSentence]) -> list[Holding]:
    answers = peers.answers([(_QUESTION.format(each.place.of(each.text)), each.text) for each in sentences])
    return [Holding("span", (answer.place,)) if answer.confidence >= _CONFIDENCE else SPEAKER for answer in answers]


def is_right(sentence: HolderSentence, holding: Holding) -> bool:
    """A span has to overlap a labelled mention, and must not get there by taking in the whole expression."""
    if holding.kind != "span" or sentence.label.kind != "span":
        return holding.kind == sentence.label.kind
    span = holding.mentions[0]
    return any(map(span.overlaps, sentence.label.mentions)) and not sentence.place.is_within(span)


def _holding(holder: Holder) -> Holding:
    return Holding(holder.kind, (Offsets(holder.span.start, holder.span.end),) if holder.span else ())


def _edition_views(sentences: Sequence[HolderSentence], lexicon: Lexicon) -> list[View | None]:
    entries = lexicon.entries_where("language = 'en' AND view IS NOT NULL AND lemma LIKE '% %'")
    views = {spelling_key(entry.lemma): View(str(entry.view.value)) for entry in entries if entry.view}
    return [views.get(spelling_key(sentence.lemma)) for sentence in sentences]


def _with_view(baselines: Systems, views: Sequence[View | None], agents: Sequence[Holding]) -> Systems:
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
    agents: Sequence[Holding],
) -> list[Result]:
    """Section 6.2: each split tests every system on the MWEs that its classifier has not seen. Scores are means."""
    keys = [spelling_key(sentence.lemma) for sentence in sentences]
    scores: dict[str, list[dict[str, float]]] = {}
    sizes = []
    for split in splits:
        views = [*map({spelling_key(lemma): view for lemma, view in split.items()}.get, keys)]
        unseen = [number for number, view in enumerate(views) if view]
        sizes.append(len(unseen))
        for name, holdings in _with_view(baselines, views, agents).items():
            scores.setdefault(name, []).append(_scores([_counts(sentences[each], holdings[each]) for each in unseen]))
    return [
        Result(
            "Opinion holders, with predicted views of unseen MWEs",
            name,
            subset,
            round(fmean(sizes)),
            {measure: fmean(run[measure] for run in runs) for measure in runs[0]},
        )
        for name, runs in scores.items()
    ]


def _counts(sentence: HolderSentence, holding: Holding) -> tuple[int, int, int]:
    """The sentence's correct, predicted and labelled holders."""
    return holding != NOBODY and is_right(sentence, holding), holding != NOBODY, sentence.label != NOBODY


def _scores(counts: Sequence[tuple[int, int, int]]) -> dict[str, float]:
    return retrieval_scores(*(sum(each[column] for each in counts) for column in range(3)))


def _accuracy_by_kind(sentences: Sequence[HolderSentence], holdings: Sequence[Holding]) -> dict[str, float | None]:
    pairs = list(zip(sentences, holdings, strict=True))
    return {
        kind: percent(is_right(sentence, holding) for sentence, holding in pairs if sentence.label.kind == kind)
        for kind in ("speaker", "span", "implicit", "none")
    }
