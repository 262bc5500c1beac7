"""The words that shape a clause: where negation reaches, and what is contrasted or not said to be so."""

from sentilemon.text import english as en

BREAKS = en.PUNCTUATION | en.SUBORDINATORS | en.SUBJECT_PRONOUNS | en.words("who which and &")
FINITE = en.words("is was are were 's will") | en.DO
BEFORE_A_VERB = en.SUBJECT_PRONOUNS | en.DO | en.MODALS | en.words("you to not n't really also who people never")
BEFORE_AN_IMPERATIVE = en.PUNCTUATION | en.words("please just so")
VERBS_OR_FUNCTION_WORDS = en.words("like please")
DISCOURSE_MARKERS = en.words("well")

# How a negation word behaves, where the edition says that it is one.
INVERTING = en.words("nor never neither rarely seldom")  # "nor did I like it"
ONLY_THE_NEXT_WORD = en.words("less least non little few fewer zero")
ONLY_BARE = en.words("little few zero")  # "a nice little camera" and "a few flaws" deny nothing
BEFORE_BARE = en.AUXILIARIES | en.words("very too so with of but and offers offer provides gives shows makes , . ; :")
BEFORE_AN_ELLIPSIS = en.words("if or why")  # "good, if not great"
# "Not just good", "never had such fun", "couldn't be happier" and "never been so angry" affirm.
AFFIRMING = en.words("only just merely but except")
AT_THEIR_LIMIT = en.words("never can't cannot cant couldn't couldnt could can ca")
COMPARATIVES = en.words("more better worse enough such")  # besides those in -er
STATES = en.words("been felt")
BETWEEN_CONJUNCTS = en.ADVERBS | {"or", "nor"}

EXCESS = en.words("too")
CONTRASTS = en.words("but however")
CONCESSIONS = en.words("although though despite")
WISHES = en.words("wish")
PAST_MODALS = en.words("would could might should")
CONDITIONS = en.words("if unless expected expecting hoped hoping")
