"""How far the package's predicted views can be trusted."""

from collections.abc import Callable, Iterator

from sklearn.model_selection import GroupKFold, StratifiedKFold, cross_val_predict

from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import Dictionary, is_expression, kind_of
from sentilemon.builder.learning.labels import strength_labels, values
from sentilemon.builder.learning.systems import System
from sentilemon.builder.views import candidates, details
from sentilemon.builder.views.labels import Labels, package_labels, sampled_views, two_views
from sentilemon.evaluation.metrics import percent, retrieval_scores
from sentilemon.evaluation.reports import Result
from sentilemon.evaluation.splits import Split, Trial, cross_validate, split_labels
from sentilemon.evaluation.views.protocol import family, is_held_out, of_kind
from sentilemon.home import PACKAGE_DATA
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, View, Word

_FOLDS = 5
_FRESH_SAMPLE = PACKAGE_DATA / "evaluation" / "fresh-views.csv"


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
    trial = cross_validate(model, _folds(strength_labels(subjective), is_expression))
    yield Result("Cross-validation of strengths", name, "expressions", len(trial.predictions), trial.numeric_scores)
    sample = {word: view for word, view in sampled_views().items() if view != View.NONE}
    trial = cross_validate(model, [Split(views, sample)])
    yield _pooled("Views of a random sample of the remaining opinion words", name, "all", trial)


def _folds(labels: Labels, is_scored: Callable[[Word], bool]) -> Iterator[Split]:
    return split_labels(labels, GroupKFold(_FOLDS, shuffle=True, random_state=0), group=family, is_scored=is_scored)


def _pooled(experiment: str, name: str, subset: str, trial: Trial) -> Result:
    measures = trial.scores | {"calibration_error": trial.calibration_error}
    return Result(experiment, name, subset, len(trial.predictions), measures)


def opinion_word_choice(dictionary: Dictionary, system: System) -> Result:
    """How well the opinion words are picked from the labelled random sample. The calibration is cross-validated."""
    sample = sampled_views()
    truth = [view != View.NONE for view in sample.values()]
    features = candidates.subjectivity_features(dictionary, system, [*sample])
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0)
    probabilities = cross_val_predict(candidates.calibration(), features, truth, cv=folds, method="predict_proba")[:, 1]
    picked = (probabilities >= candidates.THRESHOLD).tolist()
    hits = sum(is_picked and is_subjective for is_picked, is_subjective in zip(picked, truth, strict=True))
    measures = retrieval_scores(hits, sum(picked), sum(truth))
    return Result("Choice of opinion words", system.value, "random sample", len(sample), measures)


def shipped_views() -> Result:
    """The shipped views, on a sample that was drawn and labelled after every setting was chosen."""
    truth = values(shipped.read_labels(_FRESH_SAMPLE), Attribute.VIEW)
    predicted = values(shipped.view_scores(), Attribute.VIEW)
    pairs = [(view, predicted[word]) for word, view in truth.items() if word in predicted]
    measures = {
        "precision": percent(view != View.NONE for view, _ in pairs),
        "accuracy": percent(view == guess for view, guess in pairs if view != View.NONE),
        "opinions_among_the_rest": percent(view != View.NONE for word, view in truth.items() if word not in predicted),
    }
    return Result("Shipped views", "default", "fresh sample", len(pairs), measures)
