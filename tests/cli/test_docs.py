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


def code_of(text):
    """What a page sets as code, each block or span apart."""
    return [block or span for block, span in re.findall(r"(?s)```\w*\n(.*?)```|`([^`]+)`", text)]


def names(code, words):
    return any(re.search(rf"(?<![\w-]){re.escape(words)}(?![\w-])", each) for each in code)


def undocumented(root, pages):
    """An option counts only as a whole word of code, on a page that names its command."""
    missing = []
    for name, command in commands(root):
        own = [each for code in map(code_of, pages) if names(code, name.removeprefix("sentilemon ")) for each in code]
        options = (each for each in command.params if each.opts[0].startswith("--") and not each.hidden)
        missing += [name] * (not own)
        missing += [
            f"{name} {option.opts[0]}"
            for option in options
            if not any(names(own, spelling) for spelling in option.opts + option.secondary_opts)
        ]
    return missing


def test_every_command_and_option_is_documented():
    assert undocumented(typer.main.get_command(app), [page.read_text(encoding="utf-8") for page in PAGES]) == []


@pytest.mark.parametrize(
    "pages", [["`sentilemon --output`"], ["`sentilemon` takes --out"], ["`sentilemon`", "`other --out`"]]
)
def test_a_longer_name_prose_or_another_commands_page_documents_no_option(pages):
    small = typer.Typer(add_completion=False)
    small.command()(lambda out="": None)
    assert undocumented(typer.main.get_command(small), pages) == ["sentilemon --out"]
    assert undocumented(typer.main.get_command(small), ["`sentilemon --out FILE`"]) == []


def section(target):
    """The text that a link from the README leads to: a page, or one heading's part of it."""
    path, _, anchor = target.partition("#")
    text = (PROJECT / path).read_text(encoding="utf-8")
    for heading in re.finditer(r"(?m)^(#+) (.*)", text):
        if anchor == anchor_of(heading[2]):
            return re.split(rf"(?m)^#{{1,{len(heading[1])}}} ", text[heading.end() :])[0]
    return text


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def figures(text):
    return set(re.findall(r"(?<![\w.,-])\d+(?:[.,]\d+)*", text))


def test_the_readmes_figures_are_those_of_the_pages_that_it_links_to():
    rows = re.findall(r"(?m)^\| \[.*?\]\((.*?)\).*?\|(.*)", section("README.md#how-good-it-is"))
    assert len(rows) >= 5
    for target, cells in rows:
        assert figures(cells), target
        assert figures(cells) - figures(section(target)) == set(), target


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
            assert anchor in map(anchor_of, headings), anchor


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
