"""Other people's systems. Their answers are cached, since they are slow and do not change."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import metadata
from typing import Any, NamedTuple, TypeVar

from rich.console import Console
from rich.progress import track

from sentilemon.builder.learning.cache import cached
from sentilemon.builder.learning.encoders import Checkpoint, load_transformer
from sentilemon.errors import SourceError
from sentilemon.evaluation.annotation.offsets import Offsets

T = TypeVar("T")

SENTIMENT_MODEL = Checkpoint(
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english", "714eb0fa89d2f80546fda750413ed43d93601a13"
)
ANSWER_MODEL = Checkpoint(
    "distilbert/distilbert-base-cased-distilled-squad", "564e9b582944a57a3e586bbb98fd6f0a4118db7f"
)
_BATCH_SIZE = 32
_LONGEST_ANSWER = 15  # word pieces


class Answer(NamedTuple):
    span: Offsets
    confidence: float


@contextmanager
def unless_missing(system: str, notes: list[str]) -> Iterator[None]:
    """Go on without a peer that cannot be had, and say so."""
    try:
        yield
    except SourceError as error:
        notes.append(f"{system} is left out: {error}")


def vader(texts: Sequence[str]) -> list[float]:
    """VADER's compound scores, from -1 to 1."""

    def compute() -> list[float]:
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        analyzer = SentimentIntensityAnalyzer()
        return [analyzer.polarity_scores(text)["compound"] for text in progress(texts, "VADER")]

    return cached((_version("vaderSentiment"), texts), list[float], compute)


def textblob(texts: Sequence[str]) -> list[float]:
    """TextBlob's polarities, from -1 to 1."""

    def compute() -> list[float]:
        from textblob import TextBlob

        return [TextBlob(text).polarity for text in texts]

    return cached((_version("textblob"), texts), list[float], compute)


def distilbert(texts: Sequence[str]) -> list[float]:
    """P(positive) - P(negative) of DistilBERT fine-tuned on SST-2."""

    def compute() -> list[float]:
        run = _load(SENTIMENT_MODEL, "AutoModelForSequenceClassification")
        distinct = sorted(set(texts), key=len)  # texts of like length need little padding
        scores: dict[str, float] = {}
        for start in progress(range(0, len(distinct), _BATCH_SIZE), "DistilBERT"):
            batch = distinct[start : start + _BATCH_SIZE]
            _, output = run(batch)
            scores.update(zip(batch, (2 * output.logits.softmax(-1)[:, 1] - 1).tolist(), strict=True))
        return [scores[text] for text in texts]

    return cached((SENTIMENT_MODEL, texts), list[float], compute)


def answers(questions: Sequence[tuple[str, str]]) -> list[Answer]:
    """For each question and its text, the stretch of the text that an extractive model answers with."""

    def compute() -> list[Answer]:
        run = _load(ANSWER_MODEL, "AutoModelForQuestionAnswering")
        return [_best_answer(*run([pair])) for pair in progress(questions, "Question answering")]

    return cached((ANSWER_MODEL, questions), list[Answer], compute)


def progress(items: Iterable[T], description: str) -> Iterable[T]:
    console = Console(stderr=True)
    return track(items, description, console=console, transient=True, disable=not console.is_terminal)


def _best_answer(encoded: Any, output: Any) -> Answer:
    pieces = [piece for piece, side in enumerate(encoded.sequence_ids()) if side == 1]
    starts, ends = (logits[0, pieces].softmax(-1) for logits in (output.start_logits, output.end_logits))
    probabilities = starts.outer(ends).triu().tril(_LONGEST_ANSWER - 1)
    first, last = (encoded.token_to_chars(pieces[each]) for each in divmod(int(probabilities.argmax()), len(pieces)))
    return Answer(Offsets(first.start, last.end), float(probabilities.max()))


def _version(package: str) -> str:
    try:
        return f"{package} {metadata.version(package)}"
    except metadata.PackageNotFoundError:
        raise SourceError(f"it is not installed. Run: pip install {package}") from None


def _load(checkpoint: Checkpoint, head: str) -> Callable[[Sequence[object]], tuple[Any, Any]]:
    """A function from a batch of inputs to their word pieces and the model's output."""
    tokenizer, model = load_transformer(checkpoint, head)
    model.requires_grad_(False)

    def run(batch: Sequence[object]) -> tuple[Any, Any]:
        encoded = tokenizer(batch, padding=True, truncation=True, return_tensors="pt")
        return encoded, model(input_ids=encoded["input_ids"], attention_mask=encoded["attention_mask"])

    return run
