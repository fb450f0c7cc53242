"""Makes a POST on a character safe to send again, whether or not it writes a ledger line."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction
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
        # A route that takes the key itself stores it on the ledger line, where it lasts for ever.
        if not (key and request.method == "POST" and "character_id" in arguments) or "key" in arguments:
            return route(request, **arguments)
        with transaction.atomic():
            # Insert the row first, so that a concurrent duplicate waits here. A refusal rolls it back.
            digest = key_digest(current_user(request), f"{request.path}:{key}")
            kept, is_new = KeptReply.objects.get_or_create(key=digest)
            if not is_new:
                return HttpResponse(kept.body, content_type="application/json")
            reply = route(request, **arguments)
            _keep(kept, arguments["character_id"], reply.value if isinstance(reply, Status) else reply)
            return reply

    return answer


def _keep(kept: KeptReply, character_id: str, body: object) -> None:
    kept.character_id, kept.body = character_id, json.dumps(body, cls=NinjaJSONEncoder)
    kept.save()
    newest_first = KeptReply.objects.filter(character=character_id).order_by("-pk")
    KeptReply.objects.filter(pk__in=newest_first.values("pk")[limits.KEPT_REPLIES.most :]).delete()
