"""The manual names everything, and its examples run."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from sentilemon.cli import app
from sentilemon.server.limits import Limits, descriptions
from tests.server.running import running
from tests.support import require_program

PROJECT = Path(__file__).parents[2]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def commands(command, name="sentilemon"):
    yield name, command
    for child_name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {child_name}")


def test_every_command_and_option_is_documented():
    missing = []
    for name, command in commands(typer.main.get_command(app)):
        options = (each for each in command.params if each.opts[0].startswith("--") and not each.hidden)
        spellings = [[name.removeprefix("sentilemon ")], *(each.opts + each.secondary_opts for each in options)]
        missing += [(name, each) for each in spellings if not any(spelling in MANUAL for spelling in each)]
    assert missing == []


def test_the_table_of_limits_is_the_declared_one():
    for name, about in descriptions().items():
        assert f"| `{name}` | {getattr(Limits(), name):,} | {about} |" in MANUAL


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor


def test_the_readmes_examples_work_on_the_starter_edition(starter, home):
    require_program("curl")
    (home / "editions").mkdir()
    (home / "editions" / starter.folder.name).symlink_to(starter.folder)
    readme = PAGES[0].read_text(encoding="utf-8")
    ways_in = re.search(r"```sh\n(source .*?)```", readme, re.DOTALL)[1].splitlines()[1:]
    assert len(ways_in) >= 5
    with running() as server:
        for line in ways_in:
            line = line.replace("localhost:8000/", server.url).replace("curl", "curl --fail")
            line = re.sub(r"(^|\| )sentilemon ", rf"\1{sys.executable} -m sentilemon ", line)
            result = subprocess.run(["bash", "-c", line], cwd=home, capture_output=True, text=True)
            assert result.returncode == 0, (line, result.stderr)
            assert len(result.stdout) > 40 or " -O" in line, line
    program = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1]
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == re.findall(r"  # (.*)", program)
