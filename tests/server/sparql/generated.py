"""A small, dense graph, and whole queries about it drawn from a seed."""

import random

PROLOGUE = "PREFIX : <http://example.org/>"
NODES = [f":n{number}" for number in range(7)]
LINKS = [":p", ":q", ":r"]
WORDS = ['"deny"@en', '"Deny"@en', '"deny"@de', '"deny"', '"undeny"@en', '"Straße"@de', '"a.b c"@en', r'"say \"no\""']
WORDS += ['"nearly hopeless, and long"@en', r'"two\nlines"@en']
NUMBERS = ["0.25", "0.5", "1", "1.0", "2", "-1"]
OBJECTS = {
    **dict.fromkeys(LINKS, NODES),
    "a": [":Class", ":Other"],
    ":label": WORDS,
    ":note": WORDS[:5],
    ":rate": NUMBERS,
    ":flag": ["true", "false"],
    ":mixed": [":n1", ":n2", '"deny"', '"deny"@en', "1", "1.0", "true", '"deny"^^:type', "_:b"],
}
# Variables mostly keep to one kind of term, or few queries would have answers.
VARIABLES = {"node": ["?a", "?b", "?c", "?d"], "word": ["?w", "?x"], "value": ["?n", "?m"]}
ALL_VARIABLES = [name for names in VARIABLES.values() for name in names]
PARTS = ['"deny"', '"DEN"', '"ny"', '"un"', '"SS"', '"ß"', '""', '"a.b"', r'"\"no"', r'"o\nl"', '"en"@en', '"less"']
PATTERNS = ["^de", "ny$", "^deny$", "^(un|de)", "(ny|ss)$", "a.b", r"a\\.b", "un?deny", "de|ße", "^[dD]eny", "x*"]
PATTERNS += ["(un)?deny", "(?i)DENY", r"\\bhope", "e{1,2}ny", "^lines", "un|", "(de|un)+ny", r"\\w+less", "[a|d]eny"]


def graph(seed):
    draw = random.Random(seed)
    triples = [
        f"{subject} {predicate} {value} ."
        for subject in [*NODES, "_:b"]
        for predicate, values in OBJECTS.items()
        for value in draw.sample(values, draw.choice([0, 1, 1, 1, 2, 2]))
    ]
    return "\n".join([PROLOGUE, *triples])


class Queries:
    def __init__(self, seed, opening=""):
        """`opening` stands first in every group."""
        self.opening = opening
        self.random = random.Random(seed)
        self.used = []
        self.names = 0

    def one_of(self, *choices):
        """A choice may be a function, which is called only if it is chosen."""
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, make, most, joint=" "):
        return joint.join(make() for _ in range(self.random.randint(1, most)))

    def new(self, kind=None):
        self.used.append(name := self.random.choice(VARIABLES[kind] if kind and self.chance(0.95) else ALL_VARIABLES))
        return name

    def known(self, kind=None):
        names = [name for name in self.used if not kind or name in VARIABLES[kind]]
        return self.random.choice(names if names and self.chance(0.93) else ALL_VARIABLES)

    def alias(self):
        self.names += 1
        return f"?v{self.names}"

    def constant(self):
        return self.one_of(*NODES[:4], *WORDS[:4], "'deny'@EN", "<http://example.org/n1>", "1", "1.0", "true", ":none")

    def path(self):
        def link():
            return self.one_of(*LINKS)

        first, second = link(), link()
        return self.one_of(
            *(f"{first}/{second}", f"^{first}", f"{first}/^{second}", f"({first}|{second})", f"{first}+", f"{first}*"),
            *(f"{first}?", f"({first}/{second})+", f"^({first}/{second})", f"({first}|^{second})/{link()}"),
            f"!(a|:label|:note|:rate|:flag|:mixed|{first})" if self.chance(0.2) else f"({first}/{second}|:p)",
        )

    def property_and_object(self):
        predicate = self.one_of(*OBJECTS, *LINKS, ":label", ":label")
        values = OBJECTS[predicate]
        kind = "node" if values is NODES else "word" if values[0] in WORDS else "value"
        if self.chance(0.12):
            predicate, kind, values = self.path(), "node", NODES
        elif self.chance(0.03):
            predicate = self.one_of("?p", ":none")
        if self.chance(0.2):
            return f"{predicate} {self.one_of(*values).replace('_:b', '[]')}"
        if kind == "node" and self.chance(0.08):
            return f"{predicate} [ {self.property_and_object()} ]"
        return f"{predicate} {self.new(kind)}" + (f", {self.new(kind)}" if self.chance(0.04) else "")

    def triples(self):
        subject = self.one_of(*NODES) if self.chance(0.06) else self.known("node") if self.used else "?a"
        self.used += [subject] * subject.startswith("?")
        if self.chance(0.15):
            subject = self.new("node")
        return f"{subject} {self.some(self.property_and_object, 2, ' ; ')} ."

    def text(self):
        word = self.known("word")
        return self.one_of(word, f"STR({word})", f"STR({word})", f"LCASE(STR({word}))", f"UCASE({word})")

    def value(self):
        return self.one_of(
            self.known,
            self.constant,
            lambda: f"{self.known('value')} + 1",
            lambda: f"STR({self.known('word')})",
            lambda: f'CONCAT("un", STR({self.known("word")}))',
            lambda: f'STRLANG(STR({self.known("word")}), "en")',
            lambda: f"COALESCE({self.known()}, {self.constant()})",
        )

    def test(self, depth):
        def flags():
            return self.one_of("", "", ', "i"', ', "m"', ', "q"')

        return self.one_of(
            lambda: f"{self.known('node')} = {self.one_of(*NODES)}",
            lambda: f"{self.text()} = {self.one_of(*WORDS[:4])}",
            lambda: f"{self.constant()} {self.one_of('=', '!=')} {self.known()}",
            lambda: f"sameTerm({self.known()}, {self.value()})",
            lambda: f"{self.one_of(self.known, self.text)} = {self.value()}",
            lambda: f"{self.known('node')} {self.one_of('=', '!=')} {self.known('node')}",
            lambda: f"{self.known()} {self.one_of('IN', 'IN', 'NOT IN')} ({self.some(self.constant, 6, ', ')})",
            lambda: f"{self.known('value')} {self.one_of('<', '<=', '=', '>', '>=')} {self.one_of(*NUMBERS, '5e-1')}",
            lambda: f"{self.one_of(*NUMBERS)} {self.one_of('<', '>=')} {self.known('value')}",
            lambda: f"{self.one_of('CONTAINS', 'STRSTARTS', 'STRENDS')}({self.text()}, {self.one_of(*PARTS)})",
            lambda: f"{self.one_of('CONTAINS', 'STRENDS')}({self.text()}, {self.known('word')})",
            lambda: f'REGEX({self.text()}, "{self.one_of(*PATTERNS)}"{flags()})',
            lambda: f"{self.one_of('', '!')}BOUND({self.known()})",
            lambda: f"({self.test(depth)} {self.one_of('||', '||', '&&')} {self.test(depth)})",
            lambda: f"!({self.test(depth)})",
            lambda: self.exists(depth) if depth > 0 else "true",
        )

    def exists(self, depth):
        return f"{self.one_of('', 'NOT ', '!')}EXISTS {self.hidden(lambda: self.group(depth - 1))}"

    def hidden(self, make):
        before = self.used.copy()
        text, self.used = make(), before
        return text

    def values(self):
        def cell(kind):
            return "UNDEF" if self.chance(0.12) else self.one_of(*(NODES if kind == "node" else WORDS[:5]))

        kinds = self.one_of(["node"], ["word"], ["node", "word"])
        names = dict(zip((self.new(kind) for kind in kinds), kinds, strict=True))
        rows = self.some(lambda: f"({' '.join(map(cell, names.values()))})", 6)
        return f"VALUES ({' '.join(names)}) {{ {rows} }}"

    def bind(self, depth):
        expression = self.exists(depth) if depth > 0 and self.chance(0.1) else self.value()
        unused = [name for name in ALL_VARIABLES if name not in self.used]
        self.used.append(name := self.one_of(self.alias, *unused))
        return f"BIND({expression} AS {name})"

    def element(self, depth):
        simple = [self.triples] * 4 + [lambda: f"FILTER({self.test(depth)})"] * 2
        simple += [lambda: self.one_of(self.values, lambda: self.bind(depth))]
        if depth == 0:
            return self.one_of(*simple)
        return self.one_of(
            *simple,
            lambda: f"OPTIONAL {self.group(depth - 1)}",
            lambda: f"OPTIONAL {self.group(depth - 1)}",
            lambda: f"MINUS {self.hidden(lambda: self.group(depth - 1))}",
            lambda: f"FILTER({self.exists(depth)})",
            lambda: self.some(lambda: self.group(depth - 1), 3, " UNION "),
            lambda: f"{{ {self.select(depth - 1)} }}",
        )

    def group(self, depth):
        first = self.triples() if self.chance(0.85) else self.element(depth)
        rest = [self.element(depth) for _ in range(self.random.randint(0, 1 + depth))]
        return f"{{ {' '.join([self.opening, first, *rest])} }}"

    def select(self, depth):
        where = self.group(depth)
        names = list(dict.fromkeys(self.known() for _ in range(self.random.randint(1, 4))))
        head, tail = " ".join(names), ""
        if self.chance(0.25):
            keys, total = names[: self.random.randint(0, 2)], self.alias()
            counted = self.one_of("*", self.known, lambda: f"DISTINCT {self.known()}")
            aggregate = self.one_of(f"COUNT({counted})", f"COUNT({counted})", f"MAX(STR({self.known()}))")
            if self.chance(0.1):
                aggregate = f"STRLEN(GROUP_CONCAT(DISTINCT STR({self.known('word')}) ; separator = ', '))"
            head, names = f"{' '.join(keys)} ({aggregate} AS {total})", [*keys, total]
            tail = f"GROUP BY {' '.join(keys)} " * bool(keys) + "HAVING (COUNT(*) > 1)" * self.chance(0.2)
        elif self.chance(0.15):
            names.append(alias := self.alias())
            head += f" ({self.one_of(self.value, lambda: self.exists(1))} AS {alias})"
        elif self.chance(0.4):
            return f"SELECT {'DISTINCT ' * self.chance(0.2)}* {where} {self.values() if self.chance(0.1) else ''}"
        if self.chance(0.3):
            # A total order, since otherwise the standard leaves open which rows a LIMIT keeps.
            order = [self.one_of(name, f"DESC({name})", f"STR({name}) {name}") + f" DATATYPE({name})" for name in names]
            tail += f" ORDER BY {' '.join(order)} {self.one_of('', 'LIMIT 3', 'LIMIT 5 OFFSET 1')}"
        return f"SELECT {'DISTINCT ' * self.chance(0.25)}{head} WHERE {where} {tail}"

    def search(self):
        self.used = ["?a", "?b", "?w", "?x", "?n"]
        filters = self.some(lambda: f"FILTER({self.test(0)})", 2)
        second = self.one_of(
            *(f"?b {predicate} ?x" for predicate in (":label", ":note", ":mixed", ":p")),
            lambda: f"BIND({self.one_of(self.text, self.value).replace('?x', '?w')} AS ?x)",
            lambda: f"VALUES ?x {{ {self.some(lambda: self.one_of(*PARTS, *WORDS), 3)} }}",
        )
        return f"SELECT * {{ ?a :label ?w ; :rate ?n . {second} {filters} }}"

    def query(self):
        depth = self.one_of(1, 2, 2, 2)
        text = self.one_of(
            *[lambda: self.select(depth)] * 12,
            *[self.search] * 3,
            lambda: f"ASK {self.group(depth)}",
            lambda: f"CONSTRUCT {{ ?a :to ?b . ?b :says ?w }} WHERE {self.group(depth)}",
            lambda: self.one_of(f"DESCRIBE ?a {self.group(depth)}", "CONSTRUCT WHERE { ?a :p ?b . ?b :label ?w }"),
        )
        return f"{PROLOGUE} {text}"
