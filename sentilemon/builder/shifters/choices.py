"""What the shifter commands let a user choose. The command line imports this, so it imports nothing heavy."""

from enum import StrEnum


class System(StrEnum):
    DEFAULT = "default"  # on sentence vectors
    LEXICAL = "lexical"  # the same learner on WordNet features
    SVM = "svm"  # the article's SVM T+G+V


class Experiment(StrEnum):
    FEATURES = "features"
    CLASSIFIERS = "classifiers"
    CURVES = "curves"
    BOOTSTRAPPING = "bootstrapping"
    SENSES = "senses"
    DIRECTION = "direction"
    POLARITY = "polarity"
