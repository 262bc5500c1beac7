"""Every experiment. Only the command line imports this package."""

from enum import StrEnum


class ShifterExperiment(StrEnum):
    FEATURES = "features"
    CLASSIFIERS = "classifiers"
    CURVES = "curves"
    BOOTSTRAPPING = "bootstrapping"
    SENSES = "senses"
    DIRECTION = "direction"
    # These concern the package's own labels and predictions:
    SCOPES = "scopes"
    POLARITY = "polarity"  # of words and senses, with strength and desirability
    STARTER = "starter"


class ViewExperiment(StrEnum):
    CLASSIFIERS = "classifiers"
    BERT = "bert"  # one more row among the classifiers
    FEATURES = "features"  # by group and by focus
    CURVE = "curve"
    PROPAGATION = "propagation"
    # These concern the package's own labels and predictions:
    WORDS = "words"
    AGREEMENT = "agreement"
