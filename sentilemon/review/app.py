"""The review page. A tab's selection is in its address, so the server keeps no state but the log."""

import logging
import os
import socket
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from flask import Flask, abort, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from sentilemon.builder.labels.decisions import Decision, DecisionLog, reviewer_name, standing
from sentilemon.errors import InputError, SentilemonError
from sentilemon.lexicon.model import Word
from sentilemon.review.candidates import Candidates, latest_candidates
from sentilemon.review.examples import Examples
from sentilemon.review.figures import figures
from sentilemon.review.keys import KEYS
from sentilemon.review.queue import Queue
from sentilemon.review.selection import Selection

T = TypeVar("T")
HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class ReviewPage:
    def __init__(self, defaults: Selection, edition: str | None, examples: Examples | None) -> None:
        self.defaults = defaults
        self.edition = edition
        self.examples = examples
        self.log = DecisionLog()
        self.log.history()  # a damaged log should stop the command, not the first answer

    def show(self) -> str:
        """The next word in the queue, or the one that the address names."""
        selection = self._selection()
        candidates, history = self._candidates(selection), self.log.history()
        queue = Queue(selection, candidates, history)
        term = request.args.get("find", "").strip()
        matches = candidates.find(term) if term else []
        word = _parse(Word, request.args.getlist("word")) if "word" in request.args else None
        word = word or next(iter(matches), None) or queue.next_word()
        return render_template(
            "review.html",
            selection=selection,
            queue=queue,
            pools=candidates.pools,
            starter=candidates.lexicon.manifest.kind == "starter",
            term=term,
            matches=matches,
            candidate=word and candidates.describe(word, queue.pool),
            answers=[each for each in standing(history) if each.word == word and each.question is queue.question],
            examples=self.examples.of(word) if self.examples and word else None,
            keys=KEYS[queue.question],
            figures=figures(queue),
            link=lambda endpoint="show", **changes: _link(selection, endpoint, **changes),
        )

    def decide(self) -> Response:
        selection = self._selection()
        candidates = self._candidates(selection)
        word = _parse(Word, request.form.getlist("word"))
        history = self.log.history()
        if not candidates.knows(word) and all(each.word != word for each in history):
            abort(400, f"There is no candidate {word.lemma!r} ({word.pos}).")
        candidate = candidates.describe(word, candidates.pool(selection.pool))
        fields = {"question": candidates.question, "answer": request.form["answer"], "reviewer": selection.reviewer}
        seen = {"probability": candidate.probability, "gloss": candidate.gloss}
        self.log.append([_parse(Decision, word._asdict() | fields | seen)])
        return redirect(_link(selection), 303)

    def undo(self) -> Response:
        """Withdraw the decision that the tab showed as the last, whatever another tab has done since."""
        selection = self._selection()
        decision = _own_decision(self.log.history(), request.form.get("decision", type=int), selection.reviewer)
        self.log.undo(decision)
        return redirect(_link(selection, word=decision.word), 303)

    def _selection(self) -> Selection:
        given = {name: value or None for name, value in request.args.items()}
        given["reviewer"] = reviewer_name(given.get("reviewer") or self.defaults.reviewer)
        return _parse(Selection, msgspec.structs.asdict(self.defaults) | given)

    def _candidates(self, selection: Selection) -> Candidates:
        return latest_candidates(selection.task.question, self.edition)


def _own_decision(history: Sequence[Decision], number: int | None, reviewer: str) -> Decision:
    found = (each for each in history if each.id == number and each.reviewer == reviewer)
    return next(found, None) or abort(400, f"{reviewer} has made no such decision.")


def _parse(kind: type[T], given: object) -> T:
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        abort(400, str(error))


def _link(selection: Selection, endpoint: str = "show", **changes: Any) -> str:
    return url_for(endpoint, **selection.as_query() | changes)


def _refuse_other_sites() -> None:
    """Any page in the browser can send requests to loopback, but the browser says where they come from."""
    own_origin = f"{request.scheme}://{request.host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    if request.origin not in (None, own_origin) or site not in ("none", "same-origin"):
        abort(403, "The review page answers no other site. Type its address into the browser.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _explain(error: Exception) -> Response:
    message, status = (error.description, error.code) if isinstance(error, HTTPException) else (str(error), 400)
    return Response(message, status, mimetype="text/plain")


def create_app(defaults: Selection, edition: str | None = None, examples: Examples | None = None) -> Flask:
    app = Flask(__name__)
    # Another name for this address would be DNS rebinding.
    app.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=64 * 1024)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    page = ReviewPage(defaults, edition, examples)
    app.get("/")(page.show)
    app.post("/decide")(page.decide)
    app.post("/undo")(page.undo)
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    for error in (HTTPException, SentilemonError):
        app.register_error_handler(error, _explain)
    return app


def listen(app: Flask, port: int) -> BaseWSGIServer:
    """A server on loopback, ready for `serve_forever`."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    try:
        with socket.create_server((HOST, port)) as listener:
            return make_server(HOST, port, app, threaded=True, fd=listener.fileno())
    except OSError as error:
        raise InputError(f"Cannot listen on port {port} ({os.strerror(error.errno or 0)}). Give --port.") from error
