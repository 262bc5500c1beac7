"""Keep the answers to recent queries. An edition never changes, so they never go stale."""

import re
import threading
from collections import OrderedDict

from sentilemon.server.sparql.messages import Answer, Query

_VOLATILE_CALL = re.compile(r"(rand|now|uuid|bnode)\s*[(#]", re.IGNORECASE)
_OVERHEAD_BYTES = 400


def _cost(query: Query, answer: Answer) -> int:
    names = (query.text, *query.default_graphs, *query.named_graphs)
    return sum(map(len, names)) + len(answer.body) + _OVERHEAD_BYTES


class AnswerCache:
    def __init__(self, megabytes: int) -> None:
        self._capacity = megabytes * 1_000_000
        self._used = 0
        self._answers: OrderedDict[Query, Answer] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, query: Query) -> Answer | None:
        with self._lock:
            if answer := self._answers.get(query):
                self._answers.move_to_end(query)
            return answer

    def put(self, query: Query, answer: Answer) -> None:
        cost = _cost(query, answer)
        if cost > self._capacity / 8 or _VOLATILE_CALL.search(query.text):
            return
        with self._lock:
            if self._answers.setdefault(query, answer) is answer:
                self._used += cost
            while self._used > self._capacity:
                self._used -= _cost(*self._answers.popitem(last=False))
