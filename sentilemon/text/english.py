"""The closed word classes of English, in lower case. Contractions are listed whole, and as spaCy splits them."""


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


POSSESSIVES = words("my your his her its our their whose one's someone's 's '")
ARTICLES = words("a an the this that these those another")
QUANTIFIERS = words("some any no every each all both either many much more most few several enough such little less")
DETERMINERS = POSSESSIVES | ARTICLES | QUANTIFIERS
REFLEXIVES = words("oneself myself yourself himself herself itself ourselves yourselves themselves")
SUBJECT_PRONOUNS = words("i he she we they")
OBJECT_PRONOUNS = words("me you him her it us them") | REFLEXIVES
RELATIVES = words("who whom which that")
PARTICLES = words("up down out off away back over in on around about aside apart through along together")
PREPOSITIONS = words("""of to in on at by for from with without into onto over under about against between among
    through throughout during across behind beyond near toward towards upon within around despite except like per
    via above below beside besides than as after before since until unlike""")
COORDINATORS = words("and or nor &")
SUBORDINATORS = words("""but because although though while whereas if unless when whenever where whether however yet
    what why how till""")
BE = words("""be am is are was were been being isn't aren't wasn't weren't ain't isnt arent wasnt werent aint
    'm 're i'm im you're we're they're he's she's it's that's there's here's who's what's""")
HAVE = words("""have has had having haven't hasn't hadn't havent hasnt hadnt 've 'd i've ive you've we've they've
    i'd you'd he'd she'd we'd they'd would've could've should've""")
DO = words("do does did don't doesn't didn't dont doesnt didnt")
MODALS = words("""can could may might must shall should will would can't cannot couldn't shouldn't won't wouldn't
    mustn't cant couldnt shouldnt wont wouldnt 'll i'll you'll he'll she'll we'll they'll it'll""")
AUXILIARIES = BE | HAVE | DO | MODALS
GET = words("get gets got gotten getting")
ADVERBS = words("""not n't never ever always often sometimes just only even still already also again almost quite
    very too so rather pretty well now then soon once long far further maybe perhaps indeed somewhat somehow
    right straight sure kinda all both""")
SENTENCE_ENDS = words(". ! ? ; \n")
PUNCTUATION = SENTENCE_ENDS | words(", : ( ) [ ] \u2013 \u2014 \u2026 --") | {"\n"}
_NOT_ADVERBS = words("family ugly silly lovely friendly costly deadly lonely belly jelly bully supply reply apply rely")


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and len(word) > 4 and word not in _NOT_ADVERBS)


def is_possessive(word: str) -> bool:
    return word in POSSESSIVES or (word.endswith(("'s", "s'")) and word not in BE)
