"""How consistent the package's labels are: their agreement with a blind second labelling."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from statistics import correlation, fmean

from sentilemon.builder.learning.dictionary import is_expression
from sentilemon.builder.views.labels import SECOND_LABELLING, VIEWS
from sentilemon.evaluation.metrics import kappa, percent
from sentilemon.evaluation.reports import Measure, Result
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import NUMERIC_ATTRIBUTES, Attribute
from sentilemon.lexicon.records import Record

SECOND_LABELLINGS = shipped.LABEL_FOLDER / "second"  # each of a sample of the label file of the same name


def agreement() -> Iterator[Result]:
    second = shipped.read_labels(SECOND_LABELLING)
    yield from _compare("expressions", shipped.expression_labels(), [r for r in second if is_expression(r.word)])
    yield from _compare("words", shipped.word_labels(), [r for r in second if not is_expression(r.word)])
    for path in sorted(SECOND_LABELLINGS.glob("*.csv")):
        yield from _compare(path.stem, shipped.read_labels(shipped.LABEL_FOLDER / path.name), shipped.read_labels(path))


def _compare(subset: str, first_records: list[Record], second_records: list[Record]) -> Iterator[Result]:
    """Each attribute, on the items to which both labellings give it."""
    for attribute in Attribute:
        first, second = _labels(first_records, attribute), _labels(second_records, attribute)
        comparisons = {attribute.value: [(first[item], second[item]) for item in second if item in first]}
        if attribute is Attribute.VIEW:
            comparisons["view, actor or speaker"] = [pair for pair in comparisons["view"] if set(pair) <= set(VIEWS)]
        for name, pairs in comparisons.items():
            if len(set(pairs)) > 1:
                measures = _distance(pairs) if attribute in NUMERIC_ATTRIBUTES else _overlap(pairs)
                yield Result("Agreement between two model labellings", name, subset, len(pairs), measures)


def _labels(records: Iterable[Record], attribute: Attribute) -> Mapping[Hashable, str]:
    """By word and sense. Several scopes make one label."""
    found: dict[Hashable, str] = {}
    for record in records:
        for key, assertions in ((None, record.assertions), *((each.key, each.assertions) for each in record.senses)):
            if given := sorted(str(each.value) for each in assertions if each.attribute is attribute):
                found[record.word, key] = " ".join(given)
    return found


def _overlap(pairs: list[tuple[str, str]]) -> dict[str, Measure]:
    return {"kappa": kappa(*zip(*pairs, strict=True)), "agreement": percent(a == b for a, b in pairs)}


def _distance(pairs: list[tuple[str, str]]) -> dict[str, Measure]:
    first, second = ([*map(float, side)] for side in zip(*pairs, strict=True))
    difference = fmean(abs(a - b) for a, b in zip(first, second, strict=True))
    return {"correlation": correlation(first, second), "mean_difference": difference}
