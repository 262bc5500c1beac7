"""How far the package's labels and predictions can be trusted: agreement, single words and links to WordNet."""

from collections.abc import Callable, Iterator
from statistics import fmean

from sklearn.metrics import cohen_kappa_score
from sklearn.model_selection import GroupKFold, StratifiedKFold, cross_val_predict

from sentilemon.builder.labels.files import read_labels
from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import Dictionary, is_expression, kind_of
from sentilemon.builder.views import candidates, details
from sentilemon.builder.views.labels import SECOND_LABELLING, Labels, package_labels, sampled_views, two_views, values
from sentilemon.builder.views.links import GOOD_MATCH, Link, Linker
from sentilemon.builder.wordnet import WordNet
from sentilemon.evaluation.reports import Result
from sentilemon.evaluation.splits import Split, Trial, cross_validate, split_labels
from sentilemon.evaluation.views.protocol import family, is_held_out, of_kind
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
                measures = {"kappa": kappa, "agreement": 100 * fmean(a == b for a, b in pairs)}
                yield Result("Agreement between two model labellings", name, subset, len(pairs), measures)


def cross_validated(name: str, model: Classifier) -> Iterator[Result]:
    """Everything that `bootstrap views` predicts, learned from four fifths of all the labels."""
    records = package_labels()
    views = two_views(records)
    subjective = [record for record in records if record.word in views]
    tasks: dict[str, tuple[Labels, Callable[[Word], bool]]] = {
        "views": (views, is_held_out),
        "holders": (details.holder_labels(subjective), is_held_out),
        "polarities": (values(subjective, Attribute.POLARITY), lambda word: is_expression(word) and is_held_out(word)),
    }
    for task, (labels, is_scored) in tasks.items():
        trial = cross_validate(model, _folds(dict(sorted(labels.items())), is_scored))
        for kind in sorted({kind_of(each.word) for each in trial.predictions}):
            yield _pooled(f"Cross-validation of {task}", name, f"{kind}s", of_kind(trial, kind))
    sample = {word: view for word, view in sampled_views().items() if view != View.NONE}
    trial = cross_validate(model, [Split(views, sample)])
    yield _pooled("Views of a random sample of the remaining opinion words", name, "all", trial)


def _folds(labels: Labels, is_scored: Callable[[Word], bool]) -> Iterator[Split]:
    return split_labels(labels, GroupKFold(_FOLDS, shuffle=True, random_state=0), group=family, is_scored=is_scored)


def _pooled(experiment: str, name: str, subset: str, trial: Trial) -> Result:
    measures = trial.scores | {"calibration_error": trial.calibration_error}
    return Result(experiment, name, subset, len(trial.predictions), measures)


def opinion_word_choice(name: str, model: Classifier, wordnet: WordNet) -> Result:
    """How well the opinion words are picked from the labelled random sample. The calibration is cross-validated."""
    sample = sampled_views()
    truth = [view != View.NONE for view in sample.values()]
    features = candidates.subjectivity_features(model, wordnet, [*sample])
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0)
    probabilities = cross_val_predict(candidates.calibration(), features, truth, cv=folds, method="predict_proba")[:, 1]
    picked = (probabilities >= candidates.THRESHOLD).tolist()
    hits = sum(is_picked and is_subjective for is_picked, is_subjective in zip(picked, truth, strict=True))
    measures = {"precision": 100 * hits / sum(picked), "recall": 100 * hits / sum(truth)}
    return Result("Choice of opinion words", name, "random sample", len(sample), measures)


def links(dictionary: Dictionary) -> Iterator[Result]:
    """WordNet's own expressions are linked as if it lacked them."""
    linker = Linker(dictionary)
    proposals = {each.word: each for each in linker.propose(linker.examples)}
    found: dict[Word, Link] = {}
    for training, test in _folds(dict.fromkeys(proposals, ""), is_held_out):
        best = linker.links([proposals[word] for word in training], (proposals[word] for word in test))
        found.update(zip(test, best, strict=True))
    good = {word: link for word, link in found.items() if link.probability >= GOOD_MATCH}
    for subset, chosen in (("good matches", good), ("all", found)):
        pairs = [(linker.own_synsets(word), link.synset) for word, link in chosen.items()]
        steps = (
            {synset.id, *(to for name in _ONE_STEP for to in synset.relations.get(name, ()))} for _, synset in pairs
        )
        measures = {
            "same_synset": 100 * fmean(synset.id in own for own, synset in pairs),
            "within_one_step": 100 * fmean(bool(own & near) for (own, _), near in zip(pairs, steps, strict=True)),
        }
        yield Result("Nearest synset", "default", subset, len(chosen), measures)
