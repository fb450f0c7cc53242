"""Sends one message to Discord, following its rules for rate limits and errors."""

from dataclasses import dataclass
from importlib.metadata import version
from time import sleep
from typing import TYPE_CHECKING, Any

from django.conf import settings

from campaigns.models import Webhook

if TYPE_CHECKING:
    import httpx

ATTEMPTS = 4
TIMEOUT_SECONDS = 10
# A roll that arrives later than this is only noise.
LONGEST_WAIT_SECONDS = 120


@dataclass(frozen=True)
class Result:
    failure: str = ""
    stop: bool = False
    # The seconds that Discord asks us to wait before the next request.
    rest: float = 0


def deliver(client: "httpx.Client", webhook: Webhook, message: dict[str, Any]) -> Result:
    for attempt in range(ATTEMPTS):
        result, may_retry = _try(client, webhook, message)
        if not may_retry or result.rest > LONGEST_WAIT_SECONDS or attempt == ATTEMPTS - 1:
            break
        sleep(result.rest or 2**attempt)
    return result


def _try(client: "httpx.Client", webhook: Webhook, message: dict[str, Any]) -> tuple[Result, bool]:
    import httpx

    url = f"{settings.DISCORD_API}/webhooks/{webhook.discord_id}/{webhook.token}"
    # Without `wait`, Discord reports no error for a message that it did not keep.
    query = {"wait": "true"} | ({"thread_id": webhook.thread_id} if webhook.thread_id else {})
    try:
        reply = client.post(
            url, params=query, json=message, headers={"User-Agent": _user_agent()}, timeout=TIMEOUT_SECONDS
        )
    except (httpx.ConnectError, httpx.ConnectTimeout):
        return Result("Discord could not be reached."), True
    except httpx.HTTPError:  # It may have arrived, and a second try would then post it twice.
        return Result("Discord did not answer in time."), False

    status = reply.status_code
    if status == 429:
        return Result("Discord asked for fewer messages.", rest=_seconds(reply, "Retry-After")), True
    if status >= 500:
        return Result(f"Discord had an error of its own ({status})."), True
    if status in (401, 404):
        return Result(
            "Discord no longer accepts this webhook. Make a new one, and paste its address.", stop=True
        ), False
    rest = _seconds(reply, "X-RateLimit-Reset-After") if reply.headers.get("X-RateLimit-Remaining") == "0" else 0
    return Result(
        "" if reply.is_success else f"Discord refused a message ({status}){_reason(reply)}.", rest=rest
    ), False


def _user_agent() -> str:
    """Return the User-Agent header, in the form that Discord asks for. It may block a client that uses another."""
    return f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {version('emberwatch')})"


def _seconds(reply: "httpx.Response", header: str) -> float:
    try:
        return max(0, min(float(reply.headers.get(header, "")), 3600))
    except ValueError:
        return 0


def _reason(reply: "httpx.Response") -> str:
    try:
        return ": " + "".join(filter(str.isprintable, reply.json()["message"]))[:200].rstrip(".")
    except (ValueError, LookupError, TypeError):
        return ""
