"""Train word2vec on lemmas, with each particle verb and MWE as one token."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sentilemon.builder.corpus.expressions import Expressions, MentionFinder
from sentilemon.builder.corpus.sentences import Sentence
from sentilemon.builder.corpus.words import content_words
from sentilemon.builder.corpus.workers import with_progress
from sentilemon.errors import InputError
from sentilemon.home import made_once, replacing

DIMENSIONS = 500
_JOINER = "\u00a0"  # no tidied text has a no-break space, and gensim's fast reader does not split at one


def training_text(sentences: Iterable[Sentence], expressions: Expressions) -> str:
    """One line of tokens for each sentence."""
    finder = MentionFinder(expressions)
    return "".join([" ".join(_tokens(sentence, finder)) + "\n" for sentence in sentences])


def _tokens(sentence: Sentence, finder: MentionFinder) -> list[str]:
    """The lemmas without punctuation. An MWE or a particle verb stands where its verb stood."""
    tokens = [lemma if pos != "PUNCT" else "" for lemma, pos in zip(sentence.lemmas, sentence.pos, strict=True)]
    words, parts = content_words(sentence)
    for position in parts:
        tokens[position] = ""
    for position, (lemma, _) in words.items():
        tokens[position] = lemma
    for mention in finder.find(sentence):
        expression = mention.expression.lower()
        for position in range(mention.positions[0], mention.positions[-1] + 1):
            # Words in a gap stay as context, except the MWE's own determiners.
            if position in mention.positions or tokens[position] in expression.split():
                tokens[position] = ""
        tokens[mention.verb] = expression
    return [token.replace(" ", _JOINER) for token in tokens if token]


def cached_vectors(folder: Path, shards: Iterable[str], threads: int) -> Any:
    """The `KeyedVectors` in `folder`. If there are none yet, they are trained on `shards` of training text."""
    from gensim.models import KeyedVectors

    def write(partial: Path) -> None:
        partial.mkdir()
        checkpoint = folder.with_suffix(".checkpoint")
        with TemporaryDirectory(dir=partial) as scratch:
            text = Path(scratch, "sentences.txt")
            with text.open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(shards)
            trained = _train(text, checkpoint, threads)
        vectors = KeyedVectors(DIMENSIONS)
        vectors.add_vectors([key.replace(_JOINER, " ") for key in trained.index_to_key], trained.vectors)
        vectors.save(str(partial / "vectors"))
        checkpoint.unlink()

    return KeyedVectors.load(str(made_once(folder, write) / "vectors"), mmap="r")


def _train(text: Path, checkpoint: Path, threads: int) -> Any:
    """CBOW with gensim's defaults, as in the articles. It saves each epoch, so that a kill loses at most one."""
    from gensim.models import Word2Vec

    if checkpoint.exists():
        model = Word2Vec.load(str(checkpoint))
    else:
        model = Word2Vec(vector_size=DIMENSIONS, sg=0)
        with text.open(encoding="utf-8", newline="\n") as lines:
            model.build_vocab(line.rstrip("\n").split(" ") for line in lines if line != "\n")
    if not len(model.wv):
        raise InputError(
            f"The corpus is too small for word vectors: no word occurs {model.min_count} times. Give more text."
        )
    model.workers = threads
    defaults = Word2Vec()  # training overwrites the model's own schedule
    step = (defaults.alpha - defaults.min_alpha) / defaults.epochs
    epochs = range(model.train_count, defaults.epochs)
    for epoch in with_progress(epochs, len(epochs), "Training word vectors", "epochs"):
        model.train(
            corpus_file=str(text),
            total_words=model.corpus_total_words,
            epochs=1,
            start_alpha=defaults.alpha - epoch * step,
            end_alpha=defaults.alpha - (epoch + 1) * step,
        )
        with replacing(checkpoint) as partial, partial.open("wb") as file:
            model.save(file)
    return model.wv
