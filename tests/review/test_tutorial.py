"""Run the tutorial's commands as they are written."""

import csv
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import psutil
from playwright.sync_api import expect

PROJECT = Path(__file__).parents[2]
NON_SHIFTERS = {"adore", "assemble", "delight", "disappoint", "recommend", "stink", "bargain", "defect", "sturdy"}


def answer_ten(browser, address):
    given = {}
    with browser.new_page() as tab:
        tab.goto(address)
        for _ in range(10):
            lemma = tab.inner_text("h1")
            given[lemma] = "no" if lemma in NON_SHIFTERS else "yes"
            tab.keyboard.press(given[lemma][0])
            expect(tab.locator("h1")).not_to_have_text(lemma, timeout=60_000)
    return given


def test_the_tutorial_ends_in_a_reviewed_lexicon(tmp_path, browser):
    blocks = re.findall(r"```sh\n(.*?)```", (PROJECT / "docs" / "tutorial.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "sentilemon").symlink_to(PROJECT / "sentilemon")
    offline = {"SENTILEMON_SOURCES": str(tmp_path / "no-sources")}
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    with subprocess.Popen(
        ["bash", "-e", "-c", "".join(blocks)],
        cwd=tmp_path,
        env=os.environ | offline | path,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    ) as shell:
        address = next(line for line in shell.stdout if line.startswith("Reviewing")).split()[-1]
        (page,) = psutil.Process(shell.pid).children()
        try:
            given = answer_ten(browser, address)
        finally:
            page.send_signal(signal.SIGINT)
        assert "10 words checked" in shell.stdout.read()
    assert shell.returncode == 0

    folder = tmp_path / "my-lexicon"
    rows = list(csv.DictReader((folder / "household.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert Counter(row["shifter_evidence"] for row in rows) == {"human": 10, "model-labelled": 210, "predicted": 10}
    assert {row["lemma"]: row["shifter"] for row in rows if row["shifter_evidence"] == "human"} == given
    assert Counter(given.values())["yes"] > 5, "the model should beat blind order"
    assert "<https://example.org/household/>" in (folder / "household.ttl").read_text(encoding="utf-8")
