"""Where the server listens, and how people reach it."""

import socket
from contextlib import suppress

from django.conf import settings
from django.core.management import CommandError


def listen(host: str, port: int) -> socket.socket:
    """Open the server's listening socket. Port 0 asks for any free one."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen there: {error}. Try another --host or --port.") from error
    # Connections inherit this. Without it, the end of each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def welcome(host: str, port: int) -> str:
    if settings.PUBLIC_URL:
        return f"Emberwatch is at {settings.PUBLIC_URL}/, through a proxy to {host}, port {port}"
    if host not in ("0.0.0.0", "::"):
        return f"Emberwatch is at http://{f'[{host}]' if ':' in host else host}:{port}/"
    others = "".join(f"\nOn this network: http://{name}:{port}/" for name in _names_on_the_network())
    return f"Emberwatch is at http://localhost:{port}/{others}"


def _names_on_the_network() -> list[str]:
    name = socket.gethostname()
    addresses = []
    with suppress(OSError):
        addresses = [address for address in socket.gethostbyname_ex(name)[2] if not address.startswith("127.")]
    return addresses or [f"{name.partition('.')[0]}.local"]
