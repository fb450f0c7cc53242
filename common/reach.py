"""The address at which other people can open a page of this server."""

from ipaddress import ip_address
from typing import NamedTuple

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_ADDRESS = ("0.0.0.0", "::")
# Home routers hand out the first, larger networks the second. The rest are often a VPN's or a container's.
_LIKELIEST = ("192.168.", "10.")


class Link(NamedTuple):
    url: str
    # False if it opens only on the computer that runs the server.
    reachable: bool


def is_local(host: str) -> bool:
    """Whether this name or address means "this computer" to whoever opens it."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def network_addresses(listening_on: str) -> list[str]:
    """List the addresses at which others on the network can reach a server on `listening_on`, the likeliest first."""
    if listening_on not in EVERY_ADDRESS:
        return [] if is_local(listening_on) else [f"[{listening_on}]" if ":" in listening_on else listening_on]
    own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    if listening_on == "::":  # Such a socket takes no IPv4.
        found = [ip_address(each[0]) for each in own if not isinstance(each, str)]
        return [f"[{each}]" for each in found if not (each.is_loopback or each.is_link_local)]
    usable = [each for each in own if isinstance(each, str) and not each.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda each: [not each.startswith(start) for start in _LIKELIEST])


def link_for_others(request: HttpRequest, path: str) -> Link:
    """A full address of `path` to hand to someone else, even if this request came to localhost."""
    if settings.PUBLIC_URL:
        return Link(settings.PUBLIC_URL + path, reachable=True)
    if not is_local(split_domain_port(request.get_host())[0]):
        return Link(request.build_absolute_uri(path), reachable=True)
    # A request for localhost from elsewhere came through a forwarded port, as into a container, whose own
    # addresses are of no use outside it.
    is_direct = is_local(request.META.get("REMOTE_ADDR", ""))
    if is_direct and (addresses := network_addresses(settings.LISTENING_ON)):
        return Link(f"http://{addresses[0]}:{request.get_port()}{path}", reachable=True)
    return Link(request.build_absolute_uri(path), reachable=False)
