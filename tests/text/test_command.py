import json
import subprocess
import sys

import pytest

from sentilemon.cli.annotate import describe

LINES = "The cream alleviated my pain.\n\nAnna loves the good film.\n"


def test_one_readable_line_for_each_line(run, examples):
    first, empty, last = run("annotate", "--edition", examples.folder, input=LINES).stdout.splitlines()
    assert first.startswith("+0.")
    assert first.endswith("The cream alleviated my pain. | alleviated \u2192 pain: positive")
    assert empty == ""
    assert last.endswith("| Anna: loves | (speaker): good")


@pytest.mark.parametrize("parser", ["builtin", "spacy"])
def test_json_from_a_windows_file(run, examples, tmp_path, parser, request):
    if parser == "spacy":
        request.getfixturevalue("spacy_model")
    path = tmp_path / "texts.txt"
    path.write_bytes(LINES.replace("\n", "\r\n").encode("utf-8-sig"))
    output = run("annotate", path, "--json", "--parser", parser, "--edition", examples.folder).stdout
    results = [json.loads(line) for line in output.splitlines()]
    assert [result["text"] for result in results] == LINES.splitlines()
    assert results[1] == {"text": "", "score": 0, "shifts": [], "opinions": []}
    assert results[0]["shifts"][0]["scope"] == {"text": "pain", "start": 24, "end": 28, "lemma": "pain"}


def test_spacy_forgets_the_words_that_it_has_read(run, examples, spacy_model):
    from sentilemon.text.parsed import pipeline

    output = run("annotate", "--parser", "spacy", "--edition", examples.folder, input="Zyxwark loves it.\n" * 2).stdout
    assert output.count("| Zyxwark: loves") == 2
    assert "Zyxwark" not in pipeline().vocab.strings


@pytest.mark.parametrize(("content", "texts"), [("a\rb\r", ["a", "b"]), ("a\rb\nc\rd", ["a\rb", "c\rd"])])
def test_a_carriage_return_ends_lines_only_where_nothing_else_does(run, examples, tmp_path, content, texts):
    path = tmp_path / "texts.txt"
    path.write_bytes(content.encode())
    output = run("annotate", path, "--json", "--edition", examples.folder).stdout
    assert [json.loads(line)["text"] for line in output.splitlines()] == texts


@pytest.mark.parametrize(
    ("encoding", "options"), [("cp1252", []), ("utf-16", []), ("utf-16-le", []), ("cp850", ["--encoding", "cp850"])]
)
def test_other_encodings_are_read(run, examples, tmp_path, encoding, options):
    path = tmp_path / "texts.txt"
    path.write_bytes("It is good.\r\nThe café is good.\r\n".encode(encoding))
    output = run("annotate", path, "--json", "--edition", examples.folder, *options).stdout
    assert [json.loads(line)["text"] for line in output.splitlines()] == ["It is good.", "The café is good."]


def test_bytes_of_another_encoding_are_refused_by_line(run, examples, tmp_path):
    path = tmp_path / "texts.txt"
    path.write_bytes(b"good\n" * 3000 + b"caf\xe9\n")
    refusal = run("annotate", path, "--encoding", "utf-8", "--edition", examples.folder, fails=True).stderr
    assert "line 3001 is not utf-8 text" in refusal


def test_a_pipe_is_answered_line_by_line(examples):
    command = [sys.executable, "-m", "sentilemon", "annotate", "--json", "--edition", examples.folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"It is good." + b" " * 200 + b"\f\n")
        assert json.loads(process.stdout.readline())["score"] > 0
        process.stdin.write("The café is good.\n".encode())
        assert json.loads(process.stdout.readline())["text"] == "The café is good."


def test_colours_mark_the_shift_and_a_text_cannot_add_its_own(builtin):
    line = describe(builtin.annotate("It prevents pain \x1b[2J"), is_coloured=True)
    assert "\x1b[36mprevents\x1b[0m \x1b[32mpain\x1b[0m" in line
    assert "\x1b[2J" not in line
