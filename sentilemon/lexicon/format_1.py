"""Read an edition of format 1 as one of the current format. Its files are never changed."""

import msgspec
from msgspec.structs import replace

from sentilemon.lexicon.model import LEAST_SHIFT_RATE, Entry

# Shadows the stored table, so that every query can name the columns that format 2 added.
ENTRIES_VIEW = """
CREATE TEMPORARY VIEW entries AS SELECT *,
    NULL AS modifier, NULL AS modifier_evidence, NULL AS modifier_probability,
    NULL AS strength, NULL AS strength_evidence, NULL AS strength_probability,
    NULL AS desirability, NULL AS desirability_evidence, NULL AS desirability_probability,
    (SELECT json_extract(CAST(json AS TEXT), '$.kind') FROM documents WHERE entry = stored.entry) AS entry_kind
FROM main.entries AS stored
"""
_decode = msgspec.json.Decoder(Entry).decode
_encode = msgspec.json.Encoder().encode


def upgraded(document: bytes) -> bytes:
    """A stored entry with the newer fields. Those that follow from the others are filled, and the rest are empty."""
    entry = _decode(document)
    # Format 1 stored a rate for a shifter of whose senses nothing is known, and rounded a small one to 0.
    rate = entry.shift_rate
    if entry.shifter and entry.shifter.value:
        rate = max(rate or 0, LEAST_SHIFT_RATE) if any(sense.shifter for sense in entry.senses) else None
    return _encode(
        replace(
            entry,
            shift_rate=rate,
            scopes=tuple(dict.fromkeys([scope for sense in entry.senses for scope in sense.scopes])),
            usual_sense=entry.senses[0].key if entry.senses else None,
            senses=tuple([replace(sense, rank=rank) for rank, sense in enumerate(entry.senses, 1)]),
        )
    )
