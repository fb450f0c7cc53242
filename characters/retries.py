"""Makes a POST on a character safe to send again, whether or not it writes a ledger line."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from ninja import Status
from ninja.responses import NinjaJSONEncoder

from accounts.access import current_user
from characters.models import KeptReply
from common import limits
from ledger.writer import key_digest


def once_per_key(route: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap an API route so that a repeated Idempotency-Key gets the first reply again, with a 200."""

    @wraps(route)
    def answer(request: HttpRequest, **arguments: Any) -> Any:
        key = request.headers.get("Idempotency-Key")
        # A route that takes the key itself stores it on a ledger line, or uses `once_when_done`.
        if not (key and request.method == "POST" and "character_id" in arguments) or "key" in arguments:
            return route(request, **arguments)
        with transaction.atomic():
            # Insert the row first, so that a concurrent duplicate waits here. A refusal rolls it back.
            kept, is_new = KeptReply.objects.get_or_create(key=_digest(request, key))
            if not is_new:
                return _again(kept)
            reply = route(request, **arguments)
            _keep(kept, arguments["character_id"], reply.value if isinstance(reply, Status) else reply)
            return reply

    return answer


def once_when_done(
    request: HttpRequest, key: str, character_id: str, work: Callable[[], AbstractContextManager[Status[Any]]]
) -> Any:
    """Run work that spans several transactions once per Idempotency-Key. A repeat gets the first reply again.

    `work` yields its reply inside its last transaction, so that both are committed together.
    """
    earlier = KeptReply.objects.filter(key=_digest(request, key))
    if key and (kept := earlier.first()):
        return _again(kept)
    try:
        with work() as reply:
            if key:
                _keep(KeptReply(key=_digest(request, key)), character_id, reply.value)
            return reply
    except IntegrityError:
        if kept := earlier.first():
            return _again(kept)  # A twin of this request finished first.
        raise


def _digest(request: HttpRequest, key: str) -> str:
    return key_digest(current_user(request), f"{request.path}:{key}")


def _again(kept: KeptReply) -> HttpResponse:
    return HttpResponse(kept.body, content_type="application/json")


def _keep(kept: KeptReply, character_id: str, body: object) -> None:
    kept.character_id, kept.body = character_id, json.dumps(body, cls=NinjaJSONEncoder)
    kept.save()
    newest_first = KeptReply.objects.filter(character=character_id).order_by("-pk")
    KeptReply.objects.filter(pk__in=newest_first.values("pk")[limits.KEPT_REPLIES.most :]).delete()
