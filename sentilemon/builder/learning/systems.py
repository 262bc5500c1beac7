"""The systems that a user can choose. The command line imports this, so it imports nothing heavy."""

import logging
from enum import StrEnum
from functools import cache

from sentilemon.errors import install_hint

log = logging.getLogger(__name__)


class System(StrEnum):
    DEFAULT = "default"  # on pretrained encoders
    LEXICAL = "lexical"  # on spelling and WordNet, with no pretrained model
    # The articles' systems. Only the SVM also finds shifters.
    PROPAGATION = "propagation"
    SVM = "svm"
    MLN = "mln"
    BERT = "bert"


@cache
def encoder_problem() -> str | None:
    """Why no pretrained model can run here, if none can."""
    try:
        import sentence_transformers  # noqa: F401
        import torch

        torch.zeros(1).numpy()
    except Exception as error:  # mismatched versions of torch, transformers and numpy fail in many ways
        if isinstance(error, ModuleNotFoundError) and error.name in ("sentence_transformers", "torch"):
            return f"the extra `encoder` is not installed. {install_hint('encoder')}"
        return f"the extra `encoder` does not load on this computer ({error})."
    return None


def best_system(obstacle: str | None = None) -> System:
    """`default` where it can run, and otherwise `lexical`. `obstacle` is the caller's own reason against `default`."""
    if reason := obstacle or encoder_problem():
        log.info("Using the system `lexical`, not the more accurate `default`: %s", reason)
        return System.LEXICAL
    return System.DEFAULT
