"""What a reviewer can choose about the queue."""

from enum import StrEnum
from typing import Any

from msgspec import Struct, structs

from sentilemon.lexicon.model import Attribute, PartOfSpeech


class Task(StrEnum):
    SHIFTERS = "shifters"
    VIEWS = "views"
    POLARITY = "polarity"
    DESIRABILITY = "desirability"
    MODIFIERS = "modifiers"

    @property
    def question(self) -> Attribute:
        return Attribute(self.removesuffix("s"))

    @property
    def is_bootstrapped(self) -> bool:
        """Whether `bootstrap` scores its words, and learns from its answers."""
        return self in (Task.SHIFTERS, Task.VIEWS)


class Pool(StrEnum):
    """Where candidates come from."""

    BOOTSTRAP = "bootstrap"  # the user's latest scores
    PREDICTED = "predicted"  # the edition's predictions
    MODEL_LABELLED = "model-labelled"  # the edition's model labels


class Order(StrEnum):
    CONFIDENCE = "confidence"  # finds shifters fastest
    UNCERTAINTY = "uncertainty"  # teaches the model most
    FREQUENCY = "frequency"  # corrects first what texts use most
    RANDOM = "random"  # gives no prediction away, and is the same for every reviewer


class Show(StrEnum):
    """Which words are in the queue."""

    UNANSWERED = "unanswered"  # by this reviewer
    UNTOUCHED = "untouched"  # by any reviewer, for sharing the work
    SECOND_OPINION = "second-opinion"
    UNSURE = "unsure"


class Selection(Struct, frozen=True):
    """What one tab is reviewing, and who is."""

    reviewer: str
    task: Task = Task.SHIFTERS
    pool: Pool | None = None  # by default the first that has words
    pos: PartOfSpeech | None = None
    order: Order | None = None
    show: Show = Show.UNANSWERED
    blind: bool = False

    @property
    def default_order(self) -> Order:
        return Order.RANDOM if self.blind else Order.CONFIDENCE if self.task.is_bootstrapped else Order.FREQUENCY

    def as_query(self) -> dict[str, Any]:
        return {name: "" if value is None else value for name, value in structs.asdict(self).items()}
