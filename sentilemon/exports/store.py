"""The triple store that answers SPARQL."""

from pathlib import Path

import pyoxigraph

from sentilemon.exports.rdf import write_turtle
from sentilemon.exports.selection import Selection
from sentilemon.lexicon.reader import Lexicon


def write_store(lexicon: Lexicon, folder: Path) -> None:
    folder.mkdir()
    dump = folder / "dump.ttl"
    with dump.open("wb") as out:
        write_turtle(Selection(lexicon), out)
    store = pyoxigraph.Store(folder)
    store.bulk_load(path=dump, lenient=True)
    dump.unlink()
    store.optimize()
    store.flush()
