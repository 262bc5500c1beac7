"""A corpus, and everything that is computed from it."""

import pickle
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import joblib

from sentilemon.builder.corpus import workers
from sentilemon.builder.corpus.counts import Counts, count_shard, sum_counts
from sentilemon.builder.corpus.expressions import Expressions
from sentilemon.builder.corpus.sentences import installed_model, parse_shard, read_sentences
from sentilemon.builder.corpus.shards import fingerprint, index_files, read_shards, shard_key
from sentilemon.builder.corpus.texts import corpus_files
from sentilemon.builder.corpus.vectors import cached_vectors, training_text
from sentilemon.errors import InputError, SentilemonError
from sentilemon.home import cache_folder, made_once, replacing
from sentilemon.lexicon.model import Polarity

Result = TypeVar("Result")


class _ShardFiles(NamedTuple):
    """A folder with one file for each shard."""

    folder: Path
    suffix: str = ""

    def file(self, key: str) -> Path:
        return self.folder / f"{key}{self.suffix}"

    def missing(self, keys: Iterable[str]) -> list[str]:
        return [key for key in dict.fromkeys(keys) if not self.file(key).exists()]


class Corpus:
    """English text that is parsed once, shard by shard, and then counted as often as needed.

    `paths` are text or JSON Lines files, plain or compressed, or folders of them. The work runs on `jobs` local
    processes (by default one a core), or on the Dask cluster whose `scheduler` address is given. Workers need no
    access to this machine's files.

    Every parse and every result is cached for each shard, under a name made from the shard's text. So a killed run
    resumes, a file that two corpora share is parsed once, and memory holds only a few shards and the vocabulary.

        corpus = Corpus(["reviews/"])
        corpus.counts({"hope": Polarity.POSITIVE}).with_scope(Polarity.POSITIVE)
        corpus.vectors(known_expressions(wordnet)).most_similar("throw in the towel")
    """

    def __init__(self, paths: Iterable[Path | str], scheduler: str | None = None, jobs: int | None = None) -> None:
        self.files = corpus_files(map(Path, paths))
        self.scheduler = scheduler
        self.jobs: int = jobs or joblib.cpu_count()
        self._model = installed_model()
        self._parses = _ShardFiles(cache_folder("parses") / self._model, ".spacy")
        self._results = cache_folder("corpus") / self._model
        self._groups = index_files(self.files)
        # Sorted keys make results independent of the order of the files, and mix their domains for word2vec.
        self.keys = sorted(key for group in self._groups for key in group.keys)
        if not self.keys:
            names = ", ".join(file.name for file in self.files[:3])
            raise InputError(f"The corpus ({names}) is empty. Give files with one text a line, or leave out --corpus.")

    def counts(self, polarities: Mapping[str, Polarity]) -> Counts:
        """Frequencies, scopes and anti-shifter modifiers. `polarities` gives nouns their polarity as a scope."""
        name = "counts-1"
        return self._summary(name, dict(polarities), lambda: sum_counts(self.map(name, count_shard), polarities))

    def vectors(self, expressions: Expressions) -> Any:
        """word2vec's vectors, as gensim's `KeyedVectors`. A key is a lemma in lower case, with spaces in an MWE."""
        name = "vectors-1"
        return cached_vectors(
            self._summary_path(name, expressions), self.map(name, training_text, expressions), self.jobs
        )

    def count(self, name: str, function: Callable[..., Counter[Result]], *arguments: object) -> Counter[Result]:
        """The sum of the counters that `map` yields."""

        def add() -> Counter[Result]:
            total: Counter[Result] = Counter()
            for counter in self.map(name, function, *arguments):
                total.update(counter)
            return total

        return self._summary(name, arguments, add)

    def map(self, name: str, function: Callable[..., Result], *arguments: object) -> Iterator[Result]:
        """Yield `function(sentences, *arguments)` for each shard, where `sentences` iterates over `Sentence`s.

        Workers import `function`, so it has to stand at the top level of a module. Its results are cached under `name`
        and `arguments`, which have to be plain data. Change the name when the function's meaning changes.
        """
        results = _ShardFiles(self._results / f"{name}-{fingerprint(arguments)}")
        if missing := results.missing(self.keys):
            if unparsed := self._parses.missing(missing):
                self._run(self._parsing_tasks(unparsed), len(unparsed), self._parses, "Parsing")
            tasks = ((key, partial(_apply, function, _read(self._parses.file(key)), arguments)) for key in missing)
            self._run(tasks, len(missing), results, f"Reading the parses for {name.rstrip('-0123456789')}")
        for key in self.keys:
            yield _load(results.file(key))

    def _parsing_tasks(self, keys: Iterable[str]) -> Iterator[workers.Task]:
        waiting = set(keys)
        for group in self._groups:
            for texts in read_shards(group.files) if waiting.intersection(group.keys) else ():
                if (key := shard_key(texts)) in waiting:
                    waiting.remove(key)
                    yield key, partial(parse_shard, texts, self._model)
        if waiting:
            raise InputError("A corpus file changed while it was being read. Run the command again.")

    def _run(self, tasks: Iterable[workers.Task], total: int, cache: _ShardFiles, step: str) -> None:
        """Save each task's result in `cache` as it arrives."""
        if self.scheduler:
            results = workers.run_on_cluster(tasks, self.scheduler)
        elif min(self.jobs, total) > 1:
            results = workers.run_on_processes(tasks, min(self.jobs, total))
        else:
            results = workers.run_in_this_process(tasks)
        cache.folder.mkdir(parents=True, exist_ok=True)
        for key, result in workers.with_progress(results, total, step):
            with replacing(cache.file(key)) as partial_file:
                partial_file.write_bytes(result)

    def _summary_path(self, name: str, settings: object) -> Path:
        return self._results / "summaries" / f"{name}-{fingerprint(settings, self.keys)}"

    def _summary(self, name: str, settings: object, compute: Callable[[], Result]) -> Result:
        path = made_once(self._summary_path(name, settings), lambda partial: partial.write_bytes(_dump(compute())))
        summary: Result = _load(path)
        return summary


def _apply(function: Callable[..., object], parses: bytes, arguments: tuple[object, ...]) -> bytes:
    return _dump(function(read_sentences(parses), *arguments))


def _dump(result: object) -> bytes:
    return zlib.compress(pickle.dumps(result), level=1)


def _load(path: Path) -> Any:
    return pickle.loads(zlib.decompress(_read(path)))


def _read(path: Path) -> bytes:
    """A cached parse or result. Both are zlib streams, whose checksum shows damage while the file can be named."""
    packed = path.read_bytes()
    try:
        zlib.decompress(packed)
    except zlib.error as error:
        raise SentilemonError(f"The cached file {path} is damaged. Delete it, and run the command again.") from error
    return packed
