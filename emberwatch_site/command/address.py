"""Where the server listens, and how people reach it."""

import socket

from django.conf import settings
from django.core.management import CommandError

from common import qr
from common.reach import EVERY_ADDRESS, network_addresses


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
    here = {"0.0.0.0": "localhost", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    lines = [f"Emberwatch is at http://{here}:{port}/"]
    if others := [f"http://{address}:{port}/" for address in network_addresses(host)]:
        lines += [*(f"On this network: {each}" for each in others), qr.for_terminal(others[0])]
    elif host in EVERY_ADDRESS:
        lines.append("This computer is on no network, so no phone can reach it yet.")
    else:
        lines.append("Only this computer can open it. To let phones on your Wi-Fi in, add --table.")
    return "\n".join(lines)
