"""The article's experiments on expressions (sections 4.2, 5.4 and 5.5), with the default system beside its own."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import combinations
from statistics import fmean

from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import Dictionary
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.views.article.classifiers import Bert, Mln, Propagation, ViewSvm
from sentilemon.builder.views.article.features import GROUPS, ArticleFeatures, Feature, Focus
from sentilemon.evaluation.metrics import mean_p, percent
from sentilemon.evaluation.reports import Measure, Result
from sentilemon.evaluation.splits import Split, Trial, cross_validate
from sentilemon.evaluation.views.protocol import TRAINING_SHARE, Protocol, measures
from sentilemon.lexicon.model import View

LEARNING_CURVE = "Learning curve"
_SUBSET = "expressions"
_CURVE_SHARES = (0.05, 0.1, TRAINING_SHARE, 0.4, 0.6, 0.8)


class ArticleExperiments:
    """`own` are this project's systems by name, the main one first. The first of `corpora` supplies the features."""

    def __init__(
        self,
        protocol: Protocol,
        dictionary: Dictionary,
        corpora: Mapping[str, Resources],
        own: Mapping[str, Classifier],
    ) -> None:
        self._protocol, self._dictionary, self._corpora, self._own = protocol, dictionary, corpora, own
        self._nodes = sorted(protocol.gold)
        self._propagations = {name: Propagation(each, self._nodes) for name, each in corpora.items() if each.word2vec}

    @cached_property
    def _features(self) -> ArticleFeatures:
        resources = next(iter(self._corpora.values()), Resources(self._dictionary.wordnet))
        return ArticleFeatures(self._nodes, self._protocol.background, self._dictionary, resources)

    def _networks(self) -> dict[str, Classifier]:
        """The Markov logic networks, each with more than the one before."""
        features = self._features
        if not self._propagations:
            return {"MLN": Mln(features), "MLN + wikt": Mln(features, constraints=[features.linked])}
        constrained = partial(Mln, features, constraints=[features.similar, features.linked])
        networks: dict[str, Classifier] = {
            "MLN": Mln(features),
            "MLN + distr": Mln(features, constraints=[features.similar]),
            "MLN + distr + wikt": constrained(),
        }
        for name, propagation in self._propagations.items():
            networks[f"MLN + distr + wikt + propagation ({name})"] = constrained(propagations=[propagation])
        if len(self._propagations) > 1:
            networks["MLN + distr + wikt + propagation (all)"] = constrained(
                propagations=[*self._propagations.values()]
            )
        return networks

    def classifiers(self, with_bert: bool) -> Iterator[Result]:
        """The article's table 15, then the two kinds of error and the calibration of the best of each side."""
        models: dict[str, Classifier] = {
            "majority": self._protocol.majority(),
            "MLN on PATT, FN and WN": Mln(self._features, _is_from_earlier_work),
            **({"BERT": Bert()} if with_bert else {}),
            **{f"propagation ({name})": propagation for name, propagation in self._propagations.items()},
            "SVM": ViewSvm(self._features),
            **self._networks(),
        }
        article = {name: self._protocol.run(model) for name, model in models.items()}
        own = {name: self._protocol.run(model) for name, model in self._own.items()}
        best = max(article, key=lambda name: fmean(article[name].macro_f1s))
        for name, trial in own.items():
            yield _row("Classifiers", name, trial, best, article[best])
        for name, trial in article.items():
            rival = _rival(name)
            yield _row("Classifiers", name, trial, rival, article[rival])
        for name, trial in [next(iter(own.items())), (best, article[best])]:
            errors = _error_shares(trial) | {"calibration_error": trial.calibration_error}
            yield Result("Errors", name, _SUBSET, trial.split_size, errors)

    def features(self) -> Iterator[Result]:
        """Tables 13 and 14. A group is tested against the majority class, and foci against the best of one fewer."""
        majority = self._protocol.run(self._protocol.majority())
        features = self._features.features
        for group in (group for group in GROUPS if any(feature.group == group for feature in features)):
            yield _row("Feature groups", group, self._with(partial(_is_in_group, group)), "majority", majority)
        foci = [focus for focus in Focus if any(feature.focus is focus for feature in features)]
        rival, rival_trial = "majority", majority
        for size in range(1, len(foci) + 1):
            trials = {
                " + ".join(chosen): self._with(partial(_is_in_foci, chosen)) for chosen in combinations(foci, size)
            }
            yield from (_row("Foci", name, trial, rival, rival_trial) for name, trial in trials.items())
            rival, rival_trial = max(trials.items(), key=lambda item: fmean(item[1].macro_f1s))

    def _with(self, wanted: Callable[[Feature], bool]) -> Trial:
        return self._protocol.run(Mln(self._features, wanted))

    def learning_curve(self) -> Iterator[Result]:
        """Figure 6."""
        for name, model in (next(iter(self._own.items())), [*self._networks().items()][-1]):
            for share in filter(self._protocol.can_train_on, _CURVE_SHARES):
                trial = self._protocol.run(model, share)
                point = {"training_share": share, **measures(trial)}
                yield Result(LEARNING_CURVE, name, f"{share:.0%} for training", trial.split_size, point)

    def propagation(self) -> Iterator[Result]:
        """Table 8. Propagation sees no expression's label, so it needs no splits."""
        test = {word: view for word, view in self._protocol.gold.items() if self._protocol.is_scored(word)}
        for name, propagation in self._propagations.items():
            corpus = self._corpora[name]
            verbs_only = Propagation(corpus, self._nodes, verbs_only=True)
            for seeds, model in (("all seeds", propagation), ("verbs only", verbs_only)):
                scores = cross_validate(model, [Split(self._protocol.background, test)]).scores
                coverage = {"coverage": percent(map(corpus.has_vector, test))}
                yield Result("Label propagation", f"{name}, {seeds}", _SUBSET, len(test), scores | coverage)


def _row(experiment: str, name: str, trial: Trial, rival: str, rival_trial: Trial) -> Result:
    comparison: dict[str, Measure] = (
        {"against": rival, "p": mean_p(trial.macro_f1s, rival_trial.macro_f1s)} if rival != name else {}
    )
    return Result(experiment, name, _SUBSET, trial.split_size, measures(trial) | comparison)


def _rival(name: str) -> str:
    """The system that the article tests this one against."""
    if name.startswith("MLN + distr + wikt + "):
        return "MLN + distr + wikt"
    return "MLN" if name.startswith("MLN + ") else "SVM" if name == "MLN" else "majority"


def _error_shares(trial: Trial) -> dict[str, Measure]:
    missed = Counter(each.truth for each in trial.predictions if each.guess != each.truth)
    kinds = {"actor_as_speaker": View.ACTOR, "speaker_as_actor": View.SPEAKER}
    return {kind: 100 * missed[view] / missed.total() if missed else None for kind, view in kinds.items()}


def _is_from_earlier_work(feature: Feature) -> bool:
    """The features of Wiegand, Schulder and Ruppenhofer (2016) that apply to an expression unchanged."""
    return feature.group in ("PATT", "FN", "WN") and feature.variant == "direct"


def _is_in_group(group: str, feature: Feature) -> bool:
    return feature.group == group


def _is_in_foci(foci: tuple[Focus, ...], feature: Feature) -> bool:
    return feature.focus in foci
