"""What the view commands can be asked for. The command line imports this, so it imports nothing heavy."""

from enum import StrEnum


class System(StrEnum):
    DEFAULT = "default"  # the panel on RoBERTa's states and sentence vectors
    LEXICAL = "lexical"  # needs no pretrained model
    # The article's:
    PROPAGATION = "propagation"
    SVM = "svm"
    MLN = "mln"
    BERT = "bert"


class Experiment(StrEnum):
    CLASSIFIERS = "classifiers"
    BERT = "bert"  # one more row among the classifiers
    FEATURES = "features"  # by group and by focus
    CURVE = "curve"
    PROPAGATION = "propagation"
    # These concern the package's own labels and predictions:
    WORDS = "words"
    LINKS = "links"
    AGREEMENT = "agreement"
