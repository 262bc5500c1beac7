"""English grammar, as data. What a word means is in the edition.

This module has the closed word classes, in lower case. "Don't" is listed whole, and as spaCy splits it.
"""


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


POSSESSIVES = words("my your his her its our their whose 's '")
ARTICLES = words("a an the this that these those another")
PLAIN_ARTICLES = words("a an the")
NEAR_DEMONSTRATIVES = words("this these")
QUANTIFIERS = words("some any no every each all both either many much more most few several enough such little less")
DETERMINERS = POSSESSIVES | ARTICLES | QUANTIFIERS
REFLEXIVES = words("oneself myself yourself himself herself itself ourselves yourselves themselves")
SUBJECT_PRONOUNS = words("i he she we they im ive")
OBJECT_PRONOUNS = words("me you him her it us them") | REFLEXIVES
PERSONAL_PRONOUNS = (SUBJECT_PRONOUNS | OBJECT_PRONOUNS) - {"it", "itself"} | words(
    "someone somebody anyone anybody everyone everybody nobody"
)
INDEFINITE_PRONOUNS = words("something anything everything nothing none there")
RELATIVES = words("who whom which that")
ASPECTUAL_PARTICLES = words("aside away back down off out")  # they mark a complete transition to an end state
PARTICLES = ASPECTUAL_PARTICLES | words("up apart along together")
PREPOSITIONS = words("""of to in on at by for from with without into onto over under about against between among
    through throughout during across behind beyond near toward towards upon within around despite except like per
    via above below beside besides than as after before since until unlike amid amongst inside outside""")
COORDINATORS = words("and or nor &")
SUBORDINATORS = words("""but because although though while whilst whereas if unless when whenever where whether however
    what whatever why how till""")
BE = words("be am is are was were been being isn't aren't wasn't weren't ain't isnt arent wasnt werent aint 'm 're")
HAVE = words("have has had having haven't hasn't hadn't havent hasnt hadnt 've")
DO = words("do does did don't doesn't didn't dont doesnt didnt")
MODALS = words("""can could may might must shall should will would can't cannot couldn't shouldn't won't wouldn't
    mustn't needn't cant couldnt shouldnt wont wouldnt 'll 'd ca wo""")
AUXILIARIES = BE | HAVE | DO | MODALS
GET = words("get gets got gotten getting")
ADVERBS = words("""not n't never ever always often sometimes just only even still already also again almost quite
    very too so rather pretty well now then soon once far further maybe perhaps indeed somewhat somehow yet here
    kinda seldom instead therefore thus anyway anymore else today yesterday tomorrow later ago twice forever""")
SENTENCE_ENDS = words(". ! ? ;")
PUNCTUATION = SENTENCE_ENDS | words(", : ( ) [ ] { } < > | - \u2013 \u2014 \u2026 --")
FUNCTION_WORDS = frozenset().union(
    *(DETERMINERS, PERSONAL_PRONOUNS, OBJECT_PRONOUNS, INDEFINITE_PRONOUNS, RELATIVES, PARTICLES, PREPOSITIONS),
    *(COORDINATORS, SUBORDINATORS, AUXILIARIES, ADVERBS, PUNCTUATION),
)
COMMONEST = words("the a an and or to of in it is i that this for on 's")
ALSO_CONTENT_WORDS = words("like well pretty")  # these function words are a verb or an adjective too
MONTHS = words("january february march april may june july august september october november december")
_NOT_ADVERBS = words("""family ugly silly lovely friendly costly deadly lonely belly jelly bully supply reply apply
    rally assembly monopoly italy folly lively""")


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and len(word) > 4 and word not in _NOT_ADVERBS)
