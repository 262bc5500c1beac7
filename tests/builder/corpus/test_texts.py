import bz2
import gzip
import json
import lzma
import os
import re

import pytest

from sentilemon.builder.corpus import texts
from sentilemon.builder.corpus.shards import index_files, read_shards, shard_key
from sentilemon.builder.corpus.texts import LONGEST_TEXT, corpus_files, corpus_texts
from sentilemon.errors import InputError

TEXTS = ["It broke.", "The café denied any help."]
PLAIN = "\n".join(TEXTS).encode()
JSON_LINES = "\n".join(json.dumps({"text": text, "label": 1}) for text in TEXTS).encode()


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content)
        return list(corpus_texts([tmp_path / name]))

    return read


FORMS = {
    "plain.txt": PLAIN,
    "news.2019.en": PLAIN,
    "what? #1 100%.txt": PLAIN,
    "windows.txt": b"\xef\xbb\xbf" + PLAIN.replace(b"\n", b"\r\n\r\n"),
    "spaced.txt": PLAIN.replace(b" ", b" \t<br />"),
    "packed.txt.gz": gzip.compress(PLAIN),
    "lines.jsonl": JSON_LINES,
    "lines.json": b"\xef\xbb\xbf" + JSON_LINES + b'\n\n{"text": null}\n{"text": " "}\n',
    "lines.ndjson.bz2": bz2.compress(JSON_LINES),
    "LINES.JSONL.XZ": lzma.compress(JSON_LINES),
    "array.json": json.dumps([{"text": text} for text in TEXTS], indent=2).encode(),
    "strings.json": json.dumps(TEXTS).encode(),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_texts(read, name):
    assert read(name, FORMS[name]) == TEXTS


FAULTS = {
    "cut.jsonl": (JSON_LINES + b'\n\n{"text": "It', "line 4 is not JSON"),
    "other.jsonl": (b'{"reviewText": "Fine."}', "line 1 has no `text` field, only ['reviewText']"),
    "number.jsonl": (JSON_LINES + b'\n{"text": 5}', "line 3: the text should be a string, not 5"),
    "array.json": (b'[\n{"text": "Fine."},\n\n{oops}]', "line 4 is not JSON"),
    "item.json": (b'[{"text": "Fine."}, {"body": "Bad."}]', "item 2 has no `text` field"),
    "latin.txt": ("\n".join(TEXTS).encode("cp1252"), "line 2 is not UTF-8"),
    "wide.txt": ("It broke.".encode("utf-16-le"), "line 1 is not UTF-8"),
    "cut.txt.xz": (lzma.compress(PLAIN)[:-20], "cannot be read"),
    "unpacked.txt.gz": (PLAIN, "cannot be read"),
    "table.csv": (b"text\nIt broke.", "is a .csv file"),
    "dump.jsonl.zst": (b"\x28\xb5\x2f\xfd", "is a .zst file"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_with_its_file_and_line(read, name):
    content, message = FAULTS[name]
    with pytest.raises(InputError, match=re.escape(f"{name} {message}")):
        read(name, content)


def test_half_an_emoji_is_no_fault(read):
    assert read("tweets.jsonl", rb'{"text": "Great \ud83d"}') == ["Great ?"]


def test_a_long_text_is_cut_between_sentences(read):
    text = " ".join(["This is one of many sentences."] * 5000)
    pieces = read("book.txt", text.encode())
    assert " ".join(pieces) == text
    assert all(len(piece) <= LONGEST_TEXT and piece.endswith(".") for piece in pieces)


def test_a_line_too_long_to_hold_is_read_in_parts(read, monkeypatch):
    monkeypatch.setattr(texts, "_LONGEST_LINE", 80_000)
    pieces = read("blob.txt", b"x" * 200_000)
    assert "".join(pieces) == "x" * 200_000
    assert max(map(len, pieces)) == LONGEST_TEXT


def test_a_folder_stands_for_its_corpus_files_and_none_is_read_twice(tmp_path):
    folder = tmp_path / "reviews"
    for name in ("a.txt", "deep/b.jsonl.gz", "README.md", ".hidden.txt", ".git/c.txt"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    assert [file.name for file in corpus_files([folder, folder / "deep/../a.txt"])] == ["a.txt", "b.jsonl.gz"]


def test_a_link_is_read_in_the_format_of_its_own_name(tmp_path):
    (tmp_path / "3f9a").write_bytes(gzip.compress(JSON_LINES))
    (tmp_path / "reviews.jsonl.gz").symlink_to("3f9a")
    assert list(corpus_texts([tmp_path / "reviews.jsonl.gz", tmp_path])) == TEXTS


def test_paths_without_text_are_refused(tmp_path):
    (tmp_path / "bare").mkdir()
    os.mkfifo(tmp_path / "pipe")
    for name, message in {"bare": "holds no corpus file", "pipe": "not a regular file", "typo": "not exist"}.items():
        with pytest.raises(InputError, match=message):
            corpus_files([tmp_path / name])


def test_small_files_share_shards_and_a_large_one_keeps_its_own(tmp_path):
    files = [tmp_path / name for name in ("large.txt", "a.txt", "b.txt")]
    for file, content in zip(files, ("It is a long review.\n" * 60_000, "Good.", "Bad."), strict=True):
        file.write_text(content)
    large, small = index_files(files)
    assert len(large.keys) == 2
    assert index_files(files[:1]) == [large]
    assert list(read_shards(small.files)) == [["Good.", "Bad."]]
    assert small.keys == [shard_key(["Good.", "Bad."])]
