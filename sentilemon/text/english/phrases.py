"""The shapes of phrases, as patterns over the tags that `tagging` describes, and the words that mark them."""

import re

from sentilemon.text import english as en

REACH = 40  # No relation spans more words, which keeps time linear in a text without punctuation.

# Every repetition is bounded, so that no input makes a match slow.
_MODIFIER = "(?:R{0,2}A(?:[,C](?=R?A))?|NZ?)"
_SIMPLE = f"(?:R?[DS]{{0,3}}{_MODIFIER}{{0,6}}N|[DS]{{1,2}}R?[AG]{{1,2}}|[IOU]|D{{1,2}})"
_WITH_OF = f"{_SIMPLE}(?:F{_SIMPLE}){{0,3}}"
_NOUN_PHRASE = f"{_WITH_OF}(?:(?:,{_WITH_OF}){{0,4}},?C(?![IU]){_WITH_OF}(?![NZ]|R?[VBHM]))?"
_PREDICATE = "[RBHM]{0,4}(?:[VPGA](?:[^.,KWICE]{0,7}))"

OBJECT = re.compile(f"Q?(?:O(?=[DSAN]))?(?!I)({_NOUN_PHRASE})")
PREPOSITIONAL_OBJECT = re.compile(f"{_NOUN_PHRASE}|[RB]?[GPA](?:{_WITH_OF})?")
UP_TO_PREPOSITION = re.compile(f"[RQ]{{0,2}}(?:{_SIMPLE}(?:C{_SIMPLE})?)??[RQ]{{0,2}}[ETF]")
COMPLEMENT = re.compile(f"R?(?:T{_PREDICATE}|T[BH][^.,KWIC]{{0,5}}|(?=B?[GP]){_PREDICATE})")
THAT_CLAUSE = re.compile("K[^.,KWC]{1,10}")
MODIFIED = re.compile("(?:[,C]?A){0,2}(N{1,3})")
NEXT_CLAUSE = re.compile(f"[^.,]{{0,{REACH}}},({_WITH_OF})R?[VBHM]")

BEFORE_A_NOUN = en.words("a an the my your his its our their")
TIMES = en.words("time times day night morning week month year moment")
ALSO_CONJUNCTIONS = en.words("as after before since until than")
MAY_BE_SENTIENT = en.POSSESSIVES | en.words("it who all many some most both those others one")

AGENT_PREPOSITIONS = en.words("by among amongst")
SOURCE_PREPOSITIONS = AGENT_PREPOSITIONS | {"from"}
NOUN_PREPOSITIONS = en.words("of from against in for to")  # loss of, relief from, drop in, cure for, end to
ADJECTIVE_PREPOSITIONS = en.words("of from against to in on")  # free of, immune to, lacking in, short on

# In an MWE: how a dictionary writes its slots, what may stand between its words, and the particles that move.
POSSESSIVE_SLOTS = en.words("one's someone's somebody's something's my your his her its their")
OBJECT_SLOTS = en.words("someone somebody something")
FILLERS = en.words("- ' 's all right straight much")
MOVABLE_PARTICLES = en.words("up down out off away back home")
