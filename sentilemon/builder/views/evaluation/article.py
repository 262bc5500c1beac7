"""The article's experiments on expressions (sections 4.2, 5.4 and 5.5), with the default system beside its own."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import combinations
from statistics import fmean

from sentilemon.builder.measures import paired_p_value
from sentilemon.builder.results import Measure, Result, classification_scores
from sentilemon.builder.views.article.bert import Bert
from sentilemon.builder.views.article.classifiers import Mln, Observations, Svm
from sentilemon.builder.views.article.features import GROUPS, Feature, Focus
from sentilemon.builder.views.article.propagation import Propagation
from sentilemon.builder.views.dictionary import Dictionary
from sentilemon.builder.views.evaluation.protocol import TRAINING_SHARE, Majority, Protocol, Trial
from sentilemon.builder.views.learner import Learner, likeliest
from sentilemon.builder.views.usage import Usage
from sentilemon.lexicon.model import View

LEARNING_CURVE = "Learning curve"
_SUBSET = "expressions"
_CURVE_SHARES = (0.05, 0.1, TRAINING_SHARE, 0.4, 0.6, 0.8)


class ArticleExperiments:
    """`own` are this project's systems by name, the main one first. The first of `corpora` supplies the features."""

    def __init__(
        self, protocol: Protocol, dictionary: Dictionary, corpora: Mapping[str, Usage], own: Mapping[str, Learner]
    ) -> None:
        self._protocol, self._dictionary, self._corpora, self._own = protocol, dictionary, corpora, own
        self._nodes = sorted(protocol.gold)
        self._propagations = {name: Propagation(usage, self._nodes) for name, usage in corpora.items()}

    @cached_property
    def _observations(self) -> Observations:
        usage = next(iter(self._corpora.values()), None)
        return Observations(self._nodes, self._protocol.background, self._dictionary, usage)

    def _networks(self) -> dict[str, Learner]:
        """The Markov logic networks, each with more than the one before."""
        observations = self._observations
        if not self._corpora:
            return {"MLN": Mln(observations), "MLN + wikt": Mln(observations, constraints=[observations.linked])}
        constrained = partial(Mln, observations, constraints=[observations.similar, observations.linked])
        networks: dict[str, Learner] = {
            "MLN": Mln(observations),
            "MLN + distr": Mln(observations, constraints=[observations.similar]),
            "MLN + distr + wikt": constrained(),
        }
        for name, propagation in self._propagations.items():
            networks[f"MLN + distr + wikt + propagation ({name})"] = constrained(propagations=[propagation])
        if len(self._corpora) > 1:
            networks["MLN + distr + wikt + propagation (all)"] = constrained(
                propagations=[*self._propagations.values()]
            )
        return networks

    def classifiers(self, with_bert: bool) -> Iterator[Result]:
        """The article's table 15, then the two kinds of error and the calibration of the best of each side."""
        learners: dict[str, Learner] = {
            "majority": Majority(self._protocol.gold),
            "MLN on PATT, FN and WN": Mln(self._observations, _is_from_earlier_work),
            **({"BERT": Bert()} if with_bert else {}),
            **{f"propagation ({name})": propagation for name, propagation in self._propagations.items()},
            "SVM": Svm(self._observations),
            **self._networks(),
        }
        article = {name: self._protocol.run(learner) for name, learner in learners.items()}
        own = {name: self._protocol.run(learner) for name, learner in self._own.items()}
        best = max(article, key=lambda name: fmean(article[name].macro_f1s))
        for name, trial in own.items():
            yield _row("Classifiers", name, trial, best, article[best])
        for name, trial in article.items():
            rival = _rival(name)
            yield _row("Classifiers", name, trial, rival, article[rival])
        for name, trial in [next(iter(own.items())), (best, article[best])]:
            measures = _error_shares(trial) | {"calibration_error": trial.calibration_error}
            yield Result("Errors", name, _SUBSET, trial.size, measures)

    def features(self) -> Iterator[Result]:
        """Tables 13 and 14. A group is tested against the majority class, and foci against the best of one fewer."""
        majority = self._protocol.run(Majority(self._protocol.gold))
        features = self._observations.features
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
        return self._protocol.run(Mln(self._observations, wanted))

    def learning_curve(self) -> Iterator[Result]:
        """Figure 6."""
        for name, learner in (next(iter(self._own.items())), [*self._networks().items()][-1]):
            for share in filter(self._protocol.can_train_on, _CURVE_SHARES):
                trial = self._protocol.run(learner, share)
                measures = {"training_share": share, **trial.measures()}
                yield Result(LEARNING_CURVE, name, f"{share:.0%} for training", trial.size, measures)

    def propagation(self) -> Iterator[Result]:
        """Table 8. Propagation sees no expression's label, so it needs no splits."""
        words = [*filter(self._protocol.is_scored, self._nodes)]
        truth = [self._protocol.gold[word] for word in words]
        for name, usage in self._corpora.items():
            learners = {
                "all seeds": self._propagations[name],
                "verbs only": Propagation(usage, self._nodes, verbs_only=True),
            }
            for seeds, learner in learners.items():
                guesses = [*map(likeliest, learner.predict(self._protocol.background, words))]
                measures: dict[str, Measure] = {**classification_scores(truth, guesses)}
                measures["coverage"] = 100 * fmean(map(usage.has_vector, words))
                yield Result("Label propagation", f"{name}, {seeds}", _SUBSET, len(words), measures)


def _row(experiment: str, name: str, trial: Trial, rival: str, rival_trial: Trial) -> Result:
    comparison: dict[str, Measure] = (
        {"against": rival, "p": paired_p_value(trial.macro_f1s, rival_trial.macro_f1s)} if rival != name else {}
    )
    return Result(experiment, name, _SUBSET, trial.size, trial.measures() | comparison)


def _rival(name: str) -> str:
    """The system that the article tests this one against."""
    if name.startswith("MLN + distr + wikt + "):
        return "MLN + distr + wikt"
    return "MLN" if name.startswith("MLN + ") else "SVM" if name == "MLN" else "majority"


def _error_shares(trial: Trial) -> dict[str, Measure]:
    missed = Counter(verdict.truth for verdict in trial.verdicts if verdict.guess != verdict.truth)
    kinds = {"actor_as_speaker": View.ACTOR, "speaker_as_actor": View.SPEAKER}
    return {kind: 100 * missed[view] / missed.total() if missed else None for kind, view in kinds.items()}


def _is_from_earlier_work(feature: Feature) -> bool:
    """The features of Wiegand, Schulder and Ruppenhofer (2016) that apply to an expression unchanged."""
    return feature.group in ("PATT", "FN", "WN") and feature.variant == "direct"


def _is_in_group(group: str, feature: Feature) -> bool:
    return feature.group == group


def _is_in_foci(foci: tuple[Focus, ...], feature: Feature) -> bool:
    return feature.focus in foci
