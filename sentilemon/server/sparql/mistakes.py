"""Name the everyday mistakes in a query that the engine has refused.

The engine reports the last keyword that it tried, some way past the mistake. Each check here looks for one kind of
mistake in the tokens, and finds nothing in a valid query.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import groupby, pairwise
from typing import NamedTuple

from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.sparql.tokens import Kind, Token, kind

_FORMS = ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE")
_AGGREGATES = ("COUNT", "SUM", "MIN", "MAX", "AVG", "SAMPLE", "GROUP_CONCAT")
_CLAUSES = ("GROUP", "HAVING", "ORDER", "LIMIT", "OFFSET")
_OTHER_WORDS = """A ABS ADJUST AS ASC BASE BIND BNODE BOUND BY CEIL COALESCE CONCAT CONTAINS DATATYPE DAY DESC
    DISTINCT ENCODE_FOR_URI EXISTS FALSE FILTER FLOOR FROM GRAPH HASLANG HASLANGDIR HOURS IF IN IRI ISBLANK ISIRI
    ISLITERAL ISNUMERIC ISTRIPLE ISURI LANG LANGDIR LANGMATCHES LATERAL LCASE MD5 MINUS MINUTES MONTH NAMED NOT NOW
    OBJECT OPTIONAL PREDICATE PREFIX RAND REDUCED REGEX REPLACE ROUND SAMETERM SECONDS SEPARATOR SHA1 SHA256 SHA384
    SHA512 STR STRAFTER STRBEFORE STRDT STRENDS STRLANG STRLANGDIR STRLEN STRSTARTS STRUUID SUBJECT SUBSTR TIMEZONE
    TRIPLE TRUE TZ UCASE UNDEF UNION URI UUID VALUES VERSION WHERE YEAR"""
_WORDS = {*_FORMS, *_AGGREGATES, *_CLAUSES, *_OTHER_WORDS.split()}
# What people bring from SQL and from programming languages.
_FOREIGN = {
    "AND": "&&",
    "OR": "||",
    "LIKE": "CONTAINS or REGEX",
    "LOWER": "LCASE",
    "UPPER": "UCASE",
    "LENGTH": "STRLEN",
    "STARTSWITH": "STRSTARTS",
    "ENDSWITH": "STRENDS",
    "==": "=",
    "<>": "!=",
    "&": "&&",
    "=>": ">=",
    "=<": "<=",
    "//": "# before a comment",
    "/*": "# before a comment",
    "@PREFIX": "PREFIX, with no full stop after the IRI",
}
_CURLY_QUOTES = "“”„«»\u2018\u2019\u201a`"
_REASON = re.compile(r"\b[A-Z][A-Za-z]+( \*)?( [A-Za-z]+){3,}")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Mistake(NamedTuple):
    token: Token  # to mark
    message: str
    found_at: int | None = None  # if it shows only later than its token


def first_mistake(tokens: list[Token], stopped_at: int) -> Mistake | None:
    """`stopped_at` is how far the engine read. What lies beyond may only follow from an earlier mistake."""
    # A token that is wrong in itself also upsets the structure around it, so those checks come first.
    for checks in ((_characters, _words, _prefixes), (_brackets, _patterns, _clauses, _columns, _binds)):
        found = (next(check(tokens), None) for check in checks)
        if reached := [each for each in found if each and each.token.start <= stopped_at]:
            return min(reached, key=lambda each: each.found_at or each.token.start)
    return None


def unnamed_mistake(tokens: list[Token], stopped_at: int, expected: str) -> Mistake:
    """Where the engine stopped, with its reason if it gives one in words and not as a list of what it expected."""
    token = next((each for each in reversed(tokens) if each.start <= stopped_at), Token("", 0))
    if reason := _REASON.search(expected):
        return Mistake(token, reason[0].rstrip(".") + ".")
    if not tokens:
        return Mistake(token, "The query is empty.")
    return Mistake(token, f"The query cannot be read at {_shown(token)} or just before it.")


def _shown(token: Token) -> str:
    return token.text if len(token.text) <= 40 else token.text[:40] + "…"


def _windows(tokens: list[Token]) -> Iterator[tuple[str, Token, str]]:
    """Each token between its neighbours, which are in upper case."""
    words = ["", *(token.text.upper() for token in tokens), ""]
    return zip(words, tokens, words[2:], strict=False)


def _nearest(word: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {each}?" for each in get_close_matches(word[:50], known, n=1, cutoff=0.7))


def _characters(tokens: list[Token]) -> Iterator[Mistake]:
    for token, after in zip(tokens, [*tokens[1:], Token("", -1)], strict=False):
        text, is_joined = token.text, after.start == token.end
        if text in _CURLY_QUOTES:
            yield Mistake(token, f'{text} is a curly quote, as word processors write them. Use a straight one: ".')
        elif text in ('"', "'"):
            yield Mistake(token, f"This string has no closing {text} on its line.")
        elif kind(text) is Kind.STRING and any(each not in "tbnrf\"'\\uU" for each in re.findall(r"\\(.)", text)):
            yield Mistake(token, r"A backslash in a string is written twice, as in \\b.")
        elif len(text) == 1 and (text.isspace() or not text.isprintable()):
            name = unicodedata.name(text, "control character").lower()
            yield Mistake(token, f"There is an invisible character here ({name}). Type a plain space in its place.")
        elif text == "<" and is_joined and after.text in ("http:", "https:", "entry", "synset"):
            yield Mistake(token, "This IRI has a space in it, or no closing >.")
        elif text in ("http:", "https:") and is_joined and after.text == "/":
            yield Mistake(token, "A full IRI stands in angle brackets, as in <https://example.org/>.")
        elif foreign := next((each for each in (text + after.text * is_joined, text) if each.upper() in _FOREIGN), ""):
            yield Mistake(token, f"SPARQL has no {foreign}. Write {_FOREIGN[foreign.upper()]}.")


def _words(tokens: list[Token]) -> Iterator[Mistake]:
    variables = {token.text[1:] for token in tokens if kind(token.text) is Kind.VARIABLE}
    for before, token, after in _windows(tokens):
        if kind(token.text) is not Kind.WORD or token.text.upper() in _WORDS:
            continue
        word, nearest = _shown(token), _nearest(token.text.upper(), _WORDS)
        if before == "PREFIX":
            yield Mistake(token, f"A prefix ends in a colon: {word}:")
        elif kind(before) is Kind.STRING and len(word) == 2:
            yield Mistake(token, f"A language tag starts with an at sign: @{word}.")
        elif token.text in variables:
            yield Mistake(token, f"A variable starts with a question mark: ?{word}.")
        elif nearest or after in ("(", "{"):
            yield Mistake(token, f"{word} is not a keyword or function.{nearest}")
        else:
            yield Mistake(token, f'{word} is not a keyword. A variable is written ?{word}, and a word "{word}"@en.')


def _prefixes(tokens: list[Token]) -> Iterator[Mistake]:
    declared = {f"{name}:" for name in (*PREFIXES, "_")}
    for before, token, _ in _windows(tokens):
        prefix = token.text.partition(":")[0] + ":"
        if before == "PREFIX":
            declared.add(prefix)
        elif kind(token.text) is Kind.IRI and token.text[0] != "<" and prefix not in declared:
            advice = _nearest(prefix, declared) or f" Add PREFIX {prefix[:40]} <its IRI> at the top."
            yield Mistake(token, f"The prefix {prefix[:40]} is not declared.{advice}")


def _brackets(tokens: list[Token]) -> Iterator[Mistake]:
    def unclosed(token: Token, found_at: int) -> Mistake:
        return Mistake(token, f"This {token.text} is never closed. A {_CLOSERS[token.text]} is missing.", found_at)

    opened: list[Token] = []
    for token in tokens:
        if token.text in _CLOSERS:
            opened.append(token)
        elif token.text in _CLOSERS.values():
            wanted = [_CLOSERS[each.text] for each in opened]
            if token.text not in wanted:
                yield Mistake(token, f"This {token.text} closes nothing. Remove it, or add the bracket that opens it.")
            elif wanted[-1] != token.text:
                yield unclosed(opened[-1], token.start)
            del opened[-1:]
    if opened:
        yield unclosed(opened[-1], tokens[-1].end)


def _levels(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    """The tokens of the query and of each bracket, with what opens it. An inner bracket shows as its two ends."""
    stack: list[tuple[str, list[Token]]] = [("", [])]
    for token in tokens:
        if token.text in _CLOSERS.values() and len(stack) > 1:
            opener, inside = stack.pop()
            yield opener, [*inside, token]
        stack[-1][1].append(token)
        if token.text in _CLOSERS:
            words = [each.text.upper() for each in stack[-1][1][-4:-1]]
            is_data = token.text == "{" and ("VALUES" in words[-2:] or words == ["VALUES", "(", ")"])
            stack.append(("VALUES" if is_data else token.text, []))
    yield from stack


def _patterns(tokens: list[Token]) -> Iterator[Mistake]:
    """Triple patterns with too many terms or too few."""
    found: list[Mistake] = []
    for opener, level in _levels(tokens):
        if opener == "{" and level and level[0].text.upper() != "SELECT":
            for is_pattern, part in groupby(_terms(level), key=lambda term: term[0] != "other"):
                if is_pattern:
                    found += _counted_terms(list(part))
    return iter(sorted(found, key=lambda each: each.token.start))


def _terms(level: list[Token]) -> Iterator[tuple[str, Token]]:
    """A group's tokens as "term", as a separator, or as "other". A path, a literal and a bracket are one term each."""
    is_in_clause = is_continued = False
    for _, token, after in _windows(level):
        text = token.text.upper()
        is_keyword = kind(text) is Kind.WORD and text not in ("A", "TRUE", "FALSE")
        if is_keyword or is_in_clause or text in ("{", "}", "<", ">", "~"):
            is_in_clause = text not in (")", "}") and (is_in_clause or is_keyword)
            yield "other", token
        elif text in (".", ";", ","):
            yield text, token
        elif text in ("/", "|", "^^"):
            is_continued = True
        elif text in ("(", "[") or kind(text) not in (Kind.MARK, Kind.LANGUAGE):
            if not is_continued:
                yield "list" if text == "[" and after != "]" else "term", token
            is_continued = False


def _counted_terms(terms: list[tuple[str, Token]]) -> Iterator[Mistake]:
    wanted, run, separator = 3, list[tuple[str, Token]](), None
    for role, token in [*terms, (".", terms[-1][1])]:
        if role in ("term", "list"):
            run.append((role, token))
            continue
        extra = len(run) - wanted
        if extra == 1 and separator and separator.text in ";,":
            mark = "a full stop" if wanted == 2 else "a semicolon"
            yield Mistake(separator, f"What follows needs {mark} before it, in place of this {separator.text} mark.")
        elif extra > 0:
            mark = {1: "A comma", 2: "A semicolon"}.get(extra, "A full stop")
            last = run[wanted - 1][1]
            yield Mistake(last, f"{mark} is missing after {_shown(last)}.", run[wanted][1].start)
        elif extra == -1 and wanted == 3 and separator and kind(run[0][1].text) is not Kind.VARIABLE:
            yield Mistake(separator, "A full stop ends the pattern. To go on with the same subject, write a semicolon.")
        elif extra < 0 and run and run[0][0] != "list":
            yield Mistake(run[-1][1], "This pattern is incomplete: it needs a subject, a property and an object.")
        wanted, run, separator = {".": 3, ";": 2, ",": 1}[role], [], token


def _clauses(tokens: list[Token]) -> Iterator[Mistake]:
    """Keywords that are out of place, or lack what goes with them."""
    found = [each for opener, level in _levels(tokens) if opener in ("", "{") for each in _clauses_of(opener, level)]
    start = next(
        (token for token in tokens if token.text.upper() not in ("PREFIX", "BASE") and ":" not in token.text), None
    )
    if start and kind(start.text) is not Kind.WORD and start.text[0] != "<":
        found.append(Mistake(start, "A query starts with SELECT, ASK, CONSTRUCT or DESCRIBE, after its prefixes."))
    return iter(sorted(found, key=lambda each: each.token.start))


def _clauses_of(opener: str, level: list[Token]) -> Iterator[Mistake]:
    clause = ""
    for before, token, after in _windows(level):
        text = token.text.upper()
        if text in _CLAUSES and not clause:
            yield Mistake(token, f"{text} belongs after the closing }} of the query's pattern.")
        elif text in ("GROUP", "ORDER") and after != "BY":
            yield Mistake(token, f"BY is missing after {text}.")
        elif text in _CLAUSES[:3] and clause in _CLAUSES[_CLAUSES.index(text) + 1 :]:
            yield Mistake(token, f"{text} comes before {clause}. The order is GROUP BY, HAVING, ORDER BY, LIMIT.")
        elif text in ("ASC", "DESC") and after != "(":
            yield Mistake(token, f"{text} takes its variable in brackets: ORDER BY {text}(?name).")
        elif text == "FILTER" and kind(after) in (Kind.VARIABLE, Kind.STRING, Kind.MARK) and after != "(":
            yield Mistake(token, "FILTER takes its condition in brackets: FILTER (?rate > 0.5).")
        elif text in ("FILTER", "OPTIONAL", "MINUS", "BIND") and clause:
            yield Mistake(token, f"{text} belongs inside the braces of the query's pattern.")
        elif text in ("OPTIONAL", "MINUS", "UNION", "EXISTS", "WHERE") and after != "{":
            yield Mistake(token, f"{text} takes its patterns in braces: {text} {{ … }}.")
        elif text == "," and clause:
            yield Mistake(token, "Variables are listed with spaces between them, and no commas.")
        elif text == "." and not opener:
            yield Mistake(token, "A full stop stands only between patterns. Remove this one.")
        elif clause == "SELECT" and text in ("WHERE", "{") and before in ("SELECT", "DISTINCT"):
            yield Mistake(token, "SELECT needs the variables to show, or * for all of them.")
        elif clause == "SELECT" and kind(text) is Kind.WORD and after == "(" and text not in ("DISTINCT", "REDUCED"):
            yield Mistake(token, f"A computed column needs brackets and a name: ({text}(…) AS ?name).")
        clause = text if text in (*_FORMS, *_CLAUSES) else "WHERE" if clause and text in ("WHERE", "{") else clause


def _columns(tokens: list[Token]) -> Iterator[Mistake]:
    """Selected columns that have no name, or no single value in a group."""
    words, position = [token.text.upper() for token in tokens], {token: at for at, token in enumerate(tokens)}

    def inside(opener: Token, closer: Token) -> list[str]:
        return words[position[opener] + 1 : position[closer]]

    for _, level in _levels(tokens):
        parts: dict[str, list[Token]] = {}
        part: list[Token] = []
        for token in level:
            if (word := token.text.upper()) in ("SELECT", "WHERE", "{", *_CLAUSES):
                part = parts.setdefault(word, [])
            part.append(token)
        selected, grouped = parts.get("SELECT", []), parts.get("GROUP", [])
        computed = {first: inside(first, second) for first, second in pairwise(selected) if first.text == "("}
        for opener, expression in computed.items():
            if expression[-2:-1] != ["AS"]:
                yield Mistake(opener, "A computed column needs a name: (… AS ?name).")
        if grouped or any(word in _AGGREGATES for expression in computed.values() for word in expression):
            keys = {word[1:] for word in words[position[grouped[0]] : position[grouped[-1]] + 1]} if grouped else ()
            for token in selected:
                if kind(token.text) is Kind.VARIABLE and token.text.upper()[1:] not in keys:
                    yield Mistake(
                        token, f"{_shown(token)} is selected, but is not in GROUP BY. Add it there, or leave it out."
                    )


def _binds(tokens: list[Token]) -> Iterator[Mistake]:
    before = {after: token for token, after in pairwise(tokens)}
    for opener, level in _levels(tokens):
        used = set()
        for token, _, closer in zip(level, level[1:], level[2:], strict=False) if opener == "{" else ():
            if token.text.upper() == "BIND" and (variable := before[closer]).text in used:
                yield Mistake(variable, f"{_shown(variable)} has a value already. BIND needs a new variable.")
            elif kind(token.text) is Kind.VARIABLE:
                used.add(token.text)
