"""Verbs, and a few nouns, by the arguments that they take and by how they inflect."""

from sentilemon.text import english as en

INTRANSITIVE = en.words("""be go come fall look live lie sit rise die jump stay sleep laugh cry speak talk walk think
    end err grow step swim wait""")
TAKE_A_RECIPIENT = en.words("give do pay cost lend offer save send show teach tell cause deal owe buy bring ask")
TAKE_TWO_OBJECTS = en.words("deny refuse spare cost forgive")  # "denied the hero his reward"
# Their complement is a gerund or a that-clause, so an infinitive gives a purpose: "stopped to admire it".
TAKE_NO_INFINITIVE = en.words("stop quit avoid prevent deny resist doubt escape evade delay postpone end finish") | {
    "give up",
    "put off",
}
# In "took the time to complain", the time does not complain.
NOUNS_WITH_AN_INFINITIVE = en.words("""time way ways chance opportunity ability right need effort efforts attempt
    attempts decision plan plans courage reason power desire money steps lot""")

# "She promised him to come" is her coming; "she asked him to come" is his.
SUBJECT_CONTROL = en.words("""promise promises promised use uses used using spend spends spent do does did done
    make makes made making have has had""")
# "They accused him of cheating" is his cheating; "they won it by cheating" is theirs.
OBJECT_CONTROL_PREPOSITIONS = en.words("of for from into")
# "Calls on them to resign" is their resigning.
CONTROL_WITH_ON = en.words("call calls called calling count counts counted counting rely relies relied relying")
# The subject of "feel anger" is the one who is angry.
SUPPORT = en.HAVE | en.words("""feel feels felt feeling express expresses expressed expressing show shows showed
    showing voice voices voiced take takes took make makes made making lose loses lost find finds found""")
# "I don't think it is good" denies that it is good.
RAISE_NEGATION = en.words("think believe say feel find call consider seem imagine suppose sure")

OWN_PARTICIPLES = en.words("""hurt cut put hit set upset shut let spread beat split burst come become overcome run
    shed quit cast read rid offset undercut""")
NOT_GERUNDS = en.words("bring cling fling sting swing string spring wring")
