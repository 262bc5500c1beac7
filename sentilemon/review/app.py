"""The review page. A tab's selection is in its address, so the server keeps no state but the log."""

import logging
import os
import socket
from typing import Any, TypeVar

import msgspec
from flask import Flask, abort, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from sentilemon.builder.labels.columns import word_key
from sentilemon.builder.labels.decisions import Decision, DecisionLog, plain_answer, reviewer_name
from sentilemon.errors import InputError, SentilemonError
from sentilemon.lexicon.model import Word
from sentilemon.review.ballots import Ballots, Tally
from sentilemon.review.candidates import Candidates, latest_candidates
from sentilemon.review.examples import Examples
from sentilemon.review.figures import figures
from sentilemon.review.questions import QUESTIONS
from sentilemon.review.queue import Queue
from sentilemon.review.selection import Selection, Task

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
        self.tally = Tally(self.log)
        self.tally.ballots(defaults.task.question)  # a damaged log should stop the command, not the first answer

    def show(self) -> str:
        """The next word in the queue, or the one that the address names."""
        selection, candidates, ballots = self._state()
        queue = Queue(selection, candidates, ballots)
        term = request.args.get("find", "").strip()
        matches = candidates.find(term, ballots) if term else []
        if "word" in request.args:
            word: Word | None = _parse(Word, request.args.getlist("word"))
        else:  # a search that finds nothing shows no word, or the next key would answer one that was not asked for
            word = next(iter(matches), None) if term else queue.next_word()
        return render_template(
            "review.html",
            selection=selection,
            queue=queue,
            pools=candidates.pools,
            starter=candidates.lexicon.manifest.kind == "starter",
            term=term,
            matches=matches,
            candidate=word and candidates.describe(word, queue.pool, ballots),
            ballot=word and ballots.get(word_key(word)),
            examples=self.examples.of(word) if self.examples and word else None,
            question=QUESTIONS[queue.question],
            tasks=Task,
            figures=None if selection.blind else figures(queue),
            link=lambda endpoint="show", **changes: _link(selection, endpoint, **changes),
        )

    def decide(self) -> Response:
        selection, candidates, ballots = self._state()
        word = _parse(Word, request.form.getlist("word"))
        if not candidates.knows(word) and word_key(word) not in ballots:
            abort(400, f"There is no candidate {word.lemma!r} ({word.pos}).")
        candidate = candidates.describe(word, candidates.pool(selection.pool), ballots)
        answer = plain_answer(candidates.question, request.form["answer"])
        fields = {"question": candidates.question, "answer": answer, "reviewer": selection.reviewer}
        seen = {"probability": candidate.probability, "gloss": candidate.gloss, "blind": selection.blind}
        self.log.append([_parse(Decision, word._asdict() | fields | seen)])
        return redirect(_link(selection), 303)

    def undo(self) -> Response:
        """Withdraw the decision that the tab showed as the last, whatever another tab has done since."""
        selection, *_ = self._state()
        decision = self.tally.decision(request.form.get("decision", 0, type=int))
        if decision is None or decision.reviewer != selection.reviewer:
            abort(400, f"{selection.reviewer} has made no such decision.")
        self.log.undo(decision)
        return redirect(_link(selection, word=decision.word), 303)

    def _state(self) -> tuple[Selection, Candidates, Ballots]:
        given = {name: value or None for name, value in request.args.items()}
        given["reviewer"] = reviewer_name(given.get("reviewer") or self.defaults.reviewer)
        selection = _parse(Selection, msgspec.structs.asdict(self.defaults) | given)
        ballots = self.tally.ballots(selection.task.question)
        selection = msgspec.structs.replace(selection, reviewer=self.tally.name(selection.reviewer))
        return selection, latest_candidates(selection.task.question, self.edition), ballots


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
    # Other host names are refused, against DNS rebinding.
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
