"""How far the package's labels and predictions can be trusted: agreement, single words and links to WordNet."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from sklearn.metrics import cohen_kappa_score
from sklearn.model_selection import GroupKFold, StratifiedKFold, cross_val_predict

from sentilemon.builder.labels.files import read_labels
from sentilemon.builder.results import Measure, Result, classification_scores
from sentilemon.builder.sources.variants import family_key
from sentilemon.builder.views import details, subjectivity
from sentilemon.builder.views.dictionary import Dictionary, is_expression, kind_of
from sentilemon.builder.views.evaluation.protocol import Trial, Verdict, is_development
from sentilemon.builder.views.labels import SECOND_LABELLING, package_labels, sampled_views, two_views, values
from sentilemon.builder.views.learner import Labels, Learner
from sentilemon.builder.views.links import GOOD_MATCH, Link, Linker
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon.model import Attribute, View, Word

_FOLDS = 5
_ONE_STEP = ("hypernym", "hyponym", "similar", "verb_group")


def agreement() -> Iterator[Result]:
    """Cohen's kappa between the two model labellings."""
    first_records, second_records = package_labels(), read_labels(SECOND_LABELLING)
    labellings = {"view, actor or speaker": (two_views(first_records), two_views(second_records))} | {
        attribute.value: (values(first_records, attribute), values(second_records, attribute))
        for attribute in (Attribute.VIEW, Attribute.HOLDER, Attribute.POLARITY, Attribute.SHIFTER)
    }
    for subset, wanted in (("expressions", True), ("words", False)):
        for name, (first, second) in labellings.items():
            if pairs := [
                (first[word], second[word]) for word in second if word in first and is_expression(word) == wanted
            ]:
                kappa = float(cohen_kappa_score(*zip(*pairs, strict=True)))
                measures: dict[str, Measure] = {"kappa": kappa, "agreement": 100 * fmean(a == b for a, b in pairs)}
                yield Result("Agreement between two model labellings", name, subset, len(pairs), measures)


def cross_validated(name: str, learner: Learner) -> Iterator[Result]:
    """Everything that `bootstrap views` predicts, learned from four fifths of all the labels."""
    records = package_labels()
    views = two_views(records)
    subjective = [record for record in records if record.word in views]
    tasks: dict[str, tuple[Labels, Callable[[Word], bool]]] = {
        "views": (views, lambda _: True),
        "holders": (details.holder_labels(subjective), lambda _: True),
        "polarities": (values(subjective, Attribute.POLARITY), is_expression),
    }
    for task, (labels, is_predicted) in tasks.items():
        trial = _folds(learner, labels, lambda word: is_predicted(word) and not is_development(word))  # noqa: B023
        for kind in sorted({kind_of(verdict.word) for verdict in trial.verdicts}):
            verdicts = [verdict for verdict in trial.verdicts if kind_of(verdict.word) == kind]
            yield _pooled(f"Cross-validation of {task}", name, f"{kind}s", verdicts)
    sample = {word: view for word, view in sampled_views().items() if view != View.NONE}
    verdicts = [*map(Verdict, sample, sample.values(), learner.predict(views, [*sample]))]
    yield _pooled("Views of a random sample of the remaining opinion words", name, "all", verdicts)


def _folds(learner: Learner, labels: Labels, is_scored: Callable[[Word], bool]) -> Trial:
    words = sorted(labels)
    folds = GroupKFold(_FOLDS, shuffle=True, random_state=0).split(
        words, groups=[family_key(word.lemma) for word in words]
    )
    splits = []
    for training, test in folds:
        asked = [words[row] for row in test if is_scored(words[row])]
        chances = learner.predict({words[row]: labels[words[row]] for row in training}, asked)
        splits.append([*map(Verdict, asked, (labels[word] for word in asked), chances)])
    return Trial(splits)


def _pooled(experiment: str, name: str, subset: str, verdicts: Sequence[Verdict]) -> Result:
    scores = classification_scores([each.truth for each in verdicts], [each.guess for each in verdicts])
    return Result(
        experiment, name, subset, len(verdicts), {**scores, "calibration_error": Trial([verdicts]).calibration_error}
    )


def opinion_word_choice(name: str, learner: Learner, wordnet: WordNet) -> Result:
    """How well the opinion words are picked from the labelled random sample. The calibration is cross-validated."""
    sample = sampled_views()
    truth = [view != View.NONE for view in sample.values()]
    clues = subjectivity.subjectivity_clues(learner, wordnet, [*sample])
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0)
    chances = cross_val_predict(subjectivity.calibration(), clues, truth, cv=folds, method="predict_proba")[:, 1]
    picked = (chances >= subjectivity.THRESHOLD).tolist()
    hits = sum(is_picked and is_subjective for is_picked, is_subjective in zip(picked, truth, strict=True))
    measures: dict[str, Measure] = {"precision": 100 * hits / sum(picked), "recall": 100 * hits / sum(truth)}
    return Result("Choice of opinion words", name, "random sample", len(sample), measures)


def links(dictionary: Dictionary) -> Iterator[Result]:
    """WordNet's own expressions are linked as if it lacked them."""
    linker = Linker(dictionary)
    proposals = linker.propose(linker.examples)
    families = [family_key(proposal.word.lemma) for proposal in proposals]
    found: dict[Word, Link] = {}
    for training, test in GroupKFold(_FOLDS, shuffle=True, random_state=0).split(proposals, groups=families):
        asked = [proposals[row] for row in test if not is_development(proposals[row].word)]
        best = linker.links([proposals[row] for row in training], asked)
        found.update(zip((proposal.word for proposal in asked), best, strict=True))
    good = {word: link for word, link in found.items() if link.probability >= GOOD_MATCH}
    for subset, chosen in (("good matches", good), ("all", found)):
        pairs = [(linker.own_synsets(word), link.synset) for word, link in chosen.items()]
        steps = (
            {synset.id, *(to for name in _ONE_STEP for to in synset.relations.get(name, ()))} for _, synset in pairs
        )
        measures: dict[str, Measure] = {
            "same_synset": 100 * fmean(synset.id in own for own, synset in pairs),
            "within_one_step": 100 * fmean(bool(own & near) for (own, _), near in zip(pairs, steps, strict=True)),
        }
        yield Result("Nearest synset", "default", subset, len(chosen), measures)
