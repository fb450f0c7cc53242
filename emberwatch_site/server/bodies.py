"""Reads a body before Django sees it: a slow upload then holds no thread, and a chunked one has a length."""

from django.conf import settings

from emberwatch_site.server.protocol import Message, Receive, Scope

# Many clients read no reply until they have sent everything, so a body past the limit is read and thrown away.
PATIENCE = 5


async def read_body(scope: Scope, receive: Receive) -> tuple[Scope, bytes] | None:
    """Read the whole request body, or return None if the client left.

    Past the limit the body is empty, and its length tells Django to refuse it.
    """
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    chunks: list[bytes] = []
    length, more = 0, True
    while more and max(length, declared) <= most * PATIENCE:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        chunks.append(message.get("body", b""))
        length += len(chunks[-1])
        more = message.get("more_body", False)
        if max(length, declared) > most:
            chunks.clear()
    headers = [header for header in scope["headers"] if header[0] not in (b"content-length", b"transfer-encoding")]
    headers.append((b"content-length", b"%d" % max(length, declared)))
    return scope | {"headers": headers}, b"".join(chunks)


def replay(body: bytes) -> Receive:
    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    return receive
