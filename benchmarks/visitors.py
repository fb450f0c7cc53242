"""A signed-in browser, as the server sees one. It is built on http.client, which adds least to what is timed."""

import http.client
from dataclasses import dataclass
from urllib.parse import urlencode

CSRF_TOKEN = "b" * 32


@dataclass
class Reply:
    status: int
    body: bytes


class Unexpected(Exception):
    def __init__(self, path, reply):
        super().__init__(f"{path} answered {reply.status}: {reply.body[:300]!r}")
        self.reply = reply


def headers_for(session, *, fragment):
    """Return a signed-in browser's request headers. With `fragment`, those with which htmx asks for a page's #main."""
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
    headers["Accept-Encoding"] = "gzip"
    return headers | {"HX-Request": "true", "HX-Target": "main"} if fragment else headers


class Visitor:
    def __init__(self, server, session):
        self.port, self.session = server.port, session
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)

    def get(self, path):
        return self._ask("GET", path, None, headers_for(self.session, fragment=False))

    def post(self, path, **fields):
        headers = headers_for(self.session, fragment=True) | {"Content-Type": "application/x-www-form-urlencoded"}
        return self._ask("POST", path, urlencode(fields).encode(), headers)

    def listen(self, path, patience=10):
        """Open an event stream, and return it to be read line by line."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=patience)
        connection.request("GET", path, headers=headers_for(self.session, fragment=False))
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
