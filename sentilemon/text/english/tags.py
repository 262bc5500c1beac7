"""The tag that each function word starts with. `tagging` describes the letters."""

from sentilemon.text import english as en

_CLOSED_CLASSES = (
    ("R", en.ADVERBS | en.words("please * _ / \\ $ % # @ + = ~")),
    ("D", en.DETERMINERS | en.words("two three four five six ten")),
    ("S", en.POSSESSIVES),
    ("U", en.PERSONAL_PRONOUNS | en.INDEFINITE_PRONOUNS),
    ("O", en.OBJECT_PRONOUNS),
    ("U", {"it", "you"}),
    ("I", en.SUBJECT_PRONOUNS),
    ("Q", en.PARTICLES),
    ("E", en.PREPOSITIONS),
    ("C", en.COORDINATORS),
    ("W", en.RELATIVES),
    ("K", en.SUBORDINATORS),
    ("B", en.BE),
    ("H", en.HAVE),
    ("M", en.DO | en.MODALS),
    (".", en.PUNCTUATION),
)
CLOSED_TAGS = {word: tag for tag, members in _CLOSED_CLASSES for word in members}
CLOSED_TAGS |= {
    ",": ",",
    "to": "T",
    "of": "F",
    "her": "h",
    "that": "t",
    "like": "l",
    "back": "b",
    "people": "p",
    "children": "p",
    "'s": "s",
    "'": "q",
}
