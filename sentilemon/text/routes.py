"""A pattern as the matcher follows it: outwards from its key word, first to the left and then to the right."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from sentilemon.text.patterns import Gap, Pattern


class Hop(Struct, frozen=True, gc=False):
    """From one word of a pattern to the next."""

    distances: tuple[int, ...]  # nearest first, and negative to the left
    allows: Callable[[Sequence[str]], bool]
    forms: frozenset[str]


class Route(Struct, frozen=True, gc=False):
    sides: tuple[tuple[Hop, ...], ...]
    verb: int  # which of the pattern's words it is
    to_partner: int  # the greatest distance from the key word to its partner

    def walk(self, words: Sequence[str], start: int) -> tuple[int, ...]:
        """The positions of the pattern's words, each as near as it can be to the last. Empty if one is missing."""
        positions = [start]
        for side in self.sides:
            place = start
            for hop in side:
                for distance in hop.distances:
                    other = place + distance
                    if 0 <= other < len(words) and words[other] in hop.forms:
                        between = words[place + 1 : other] if distance > 0 else words[other + 1 : place]
                        if not between or hop.allows(between):
                            break
                else:
                    return ()
                positions.append(place := other)
        positions.sort()
        return tuple(positions)


def route(pattern: Pattern, forms: Sequence[frozenset[str]], key: int, partner: int) -> Route:
    """`forms` are those of each step, and `key` and `partner` say which steps are those two words."""
    steps = pattern.steps
    left = tuple(_hop(steps[place + 1].gap, forms[place], -1) for place in reversed(range(key)))
    right = tuple(_hop(steps[place].gap, forms[place], 1) for place in range(key + 1, len(steps)))
    to_partner = left[: key - partner] if partner < key else right[: partner - key]
    return Route(tuple(filter(None, (left, right))), pattern.verb, sum(hop.distances[-1] for hop in to_partner))


def _hop(gap: Gap, forms: frozenset[str], way: int) -> Hop:
    nearest = 1 if gap.allows([]) else 2
    return Hop(tuple(way * distance for distance in range(nearest, gap.longest + 2)), gap.allows, forms)
