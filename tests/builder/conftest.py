import re
from pathlib import Path

import pytest

from sentilemon import Lexicon
from sentilemon.builder.edition.assembly import Recipe, build

FIXTURES = Path(__file__).parents[1] / "fixtures"
TINY_WORDNET = FIXTURES / "tiny-wordnet.xml"
DEBIAN_WORDNET = Path("/usr/share/wordnet")


@pytest.fixture
def write(tmp_path):
    def write(content, name="labels.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def build_own(*labels, **recipe):
    """Build from the user's data and the tiny wordnet alone. Returns the current edition and the report."""
    alone = {"wordnet": str(TINY_WORDNET), "published": False, "shipped": False}
    report = build(Recipe(labels=labels, **alone | recipe))
    lexicon = Lexicon.open()
    assert lexicon.folder == report.folder
    return lexicon, report


def tiny_wordnet_as(name, version):
    """The tiny wordnet under another id, and with an interlingual id for each synset."""
    text = re.sub(r'(<Synset id="tiny-(\d+)-." ili=)""', r'\1"i\2"', TINY_WORDNET.read_text())
    return text.replace('"tiny', f'"{name}').replace('version="1"', f'version="{version}"').encode()
