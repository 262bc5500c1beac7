"""`sentilemon build`"""

from sentilemon.cli.app import app
from sentilemon.lexicon.manifest import read_manifest


@app.command()
def build() -> None:
    """Make the full edition, with WordNet's definitions and the published human labels, and make it current."""
    from sentilemon.builder import assembly

    report = assembly.build()
    counts = read_manifest(report.folder).counts
    print(f"Built {report.folder}: {counts['entries']:,} entries, {counts.get('shifters', 0):,} shifters.")
    if report.without_senses:
        words = ", ".join(f"{word.lemma} ({word.pos})" for word in report.without_senses)
        print(f"The wordnet lacks these labelled words, so their entries have no senses: {words}")
