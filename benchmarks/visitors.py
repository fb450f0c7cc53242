"""A signed-in browser, as the server sees one. It is built on http.client, which adds least to what is timed."""

import gzip
import http.client
import secrets
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

CSRF_TOKEN = "b" * 32


@dataclass
class Reply:
    status: int
    # As it came over the wire.
    body: bytes

    @property
    def text(self):
        return (gzip.decompress(self.body) if self.body.startswith(b"\x1f\x8b") else self.body).decode()


class Unexpected(Exception):
    def __init__(self, path, reply):
        super().__init__(f"{path} answered {reply.status}: {reply.text[:300]!r}")
        self.reply = reply


class Move(NamedTuple):
    name: str
    # After the sheet's address.
    path: str
    target: str
    fields: dict


def moves(skills):
    """Yield what a player does, in turn and for ever. Purchases are of `skills`, while those last."""
    while True:
        yield Move("roll", "roll/", "drawer-body", {"kind": "skill", "skill": "sneak", "instinct": "curiosity"})
        if skills:
            yield Move("purchase", "spend/", "main", {"type": "raise_skill", "skill": skills.pop(0)})
        yield Move("hit", "", "main", {"type": "lose_hp", "amount": 1})
        yield Move("heal", "", "main", {"type": "heal", "amount": 1})


def form_body(fields):
    return urlencode({"form_key": secrets.token_hex(16)} | fields).encode()


class Visitor:
    def __init__(self, server, session):
        self.port, self.session, self.tab = server.port, session, secrets.token_hex(16)
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.ignored_subjects = ""

    def headers(self, target="", on="", parts=""):
        """Return the headers for a whole page or, with a `target`, those that the script on the page `on` sends."""
        headers = {"Cookie": f"sessionid={self.session}; csrftoken={CSRF_TOKEN}", "Accept-Encoding": "gzip"}
        if target:
            headers |= {"HX-Request": "true", "HX-Target": target, "Emberwatch-Tab": self.tab}
            headers["Emberwatch-Ignores"] = self.ignored_subjects
            headers["HX-Current-URL"] = f"http://127.0.0.1:{self.port}{on}"
        return headers | ({"Emberwatch-Parts": parts} if parts else {})

    def form_headers(self, target, on):
        form = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF_TOKEN}
        return self.headers(target, on) | form

    def get(self, path):
        return self._ask("GET", path, None, self.headers())

    def refresh(self, path, parts=""):
        return self._ask("GET", path, None, self.headers("main", path, parts))

    def post(self, path, target="main", on="", **fields):
        return self._ask("POST", path, form_body(fields), self.form_headers(target, on or path))

    def listen(self, path, patience=10):
        """Open an event stream, and return it to be read line by line."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=patience)
        connection.request("GET", path, headers=self.headers() | {"Emberwatch-Tab": self.tab})
        stream = connection.getresponse()
        if stream.status != 200 or stream.readline() != b": connected\n":
            raise Unexpected(path, Reply(stream.status, b""))
        return stream

    def _ask(self, method, path, body, headers):
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            reply = Reply(response.status, response.read())
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        if reply.status != 200:
            raise Unexpected(path, reply)
        return reply


def next_event(stream):
    while not (line := stream.readline()).startswith(b"data:"):
        if not line:
            raise ConnectionError("The stream ended.")
    return line
