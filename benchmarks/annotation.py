"""The annotator's speed beside VADER's, and how its time grows with the length of a text."""

import re
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.questions import Questions
from sentilemon import Annotator, Lexicon
from sentilemon.builder.sources.sampling import Part
from sentilemon.cli.output import print_table
from sentilemon.evaluation.annotation.parseme import published_sentences
from sentilemon.evaluation.annotation.reviews import labelled_reviews

ROUNDS = 7
_GROWTH_WORDS = 100_000


def review_sentences() -> list[str]:
    reviews = labelled_reviews(Part.DEVELOPMENT)[::4]
    return [sentence for review in reviews for sentence in re.split(r"(?<=[.!?])\s+", review.text)]


def best_seconds(systems: dict[str, Callable[[str], object]], texts: Sequence[str]) -> dict[str, float]:
    """The systems alternate, so that a busy machine slows them alike."""
    best = dict.fromkeys(systems, float("inf"))
    for _ in range(ROUNDS):
        for name, system in systems.items():
            start = time.process_time()
            for text in texts:
                system(text)
            best[name] = min(best[name], time.process_time() - start)
    return best


def compare_with_vader(annotator: Annotator, sentences: Sequence[str], kind: str) -> None:
    systems = {"VADER": SentimentIntensityAnalyzer().polarity_scores, "score": annotator.score}
    seconds = best_seconds(systems | {"annotate": annotator.annotate}, sentences)
    rows = (
        [name, f"{len(sentences) / taken:,.0f}", f"{seconds['VADER'] / taken:.2f}"] for name, taken in seconds.items()
    )
    length = sum(len(sentence.split()) for sentence in sentences) / len(sentences)
    title = f"{len(sentences):,} {kind} sentences of {length:.1f} words"
    print_table(["system", "sentences a second", "times VADER"], rows, title)


def show_growth(annotator: Annotator, sentences: Sequence[str]) -> None:
    text = " ".join(sentences)
    kinds = {
        "as written": text.split(),
        "without punctuation": re.sub(r"[^\w\s]", " ", text).split(),
        "one phrase repeated": ["never", "failed", "to", "lose", "hope", "and"],
    }
    lengths = (1_000, 10_000, _GROWTH_WORDS)
    rows = []
    for kind, words in kinds.items():
        # Every length reads the same words, so that a short text gains nothing by being read again and again.
        same = list(islice(cycle(words), _GROWTH_WORDS))
        cuts = ([" ".join(same[start : start + length]) for start in range(0, len(same), length)] for length in lengths)
        seconds = (best_seconds({kind: annotator.annotate}, texts)[kind] for texts in cuts)
        rows.append([kind, *(f"{1e6 * taken / len(same):.2f}" for taken in seconds)])
    print_table(
        ["text", *(f"{length:,} words" for length in lengths)], rows, "Microseconds a word, by the length of a text"
    )


def beside_vader(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    annotator, sentences = Annotator(lexicon), review_sentences()
    compare_with_vader(annotator, sentences, "review")
    compare_with_vader(annotator, [sentence.text for sentence in published_sentences(Part.DEVELOPMENT)], "PARSEME")
    show_growth(annotator, sentences)
