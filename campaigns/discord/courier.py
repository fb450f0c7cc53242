"""Posts messages to Discord in the background, so that no player waits for it.

A webhook has a thread while it has messages waiting. They stay in order, and a slow one holds up no other.
"""

import threading
from collections import deque
from time import sleep

from django.db import connection
from django.utils import timezone

from campaigns.discord.delivery import Result, deliver
from campaigns.discord.messages import Embed, next_message
from campaigns.models import Webhook
from common import limits
from common.events import publish

THREAD_NAME = "discord"

_waiting: dict[int, deque[Embed]] = {}
_lock = threading.Lock()


def post(webhook: Webhook, embed: Embed) -> None:
    with _lock:
        if webhook.pk not in _waiting:
            _waiting[webhook.pk] = deque()
            threading.Thread(
                target=_work, args=[webhook.pk, _waiting[webhook.pk]], name=THREAD_NAME, daemon=True
            ).start()
        has_room = len(_waiting[webhook.pk]) < limits.DISCORD_QUEUE.most
        if has_room:
            _waiting[webhook.pk].append(embed)
    if not has_room:
        _record(webhook, Result(limits.DISCORD_QUEUE.refusal.message))


def _work(webhook_id: int, waiting: deque[Embed]) -> None:
    import httpx  # Slow to load, and most servers never post.

    try:
        with httpx.Client() as client:
            while True:
                with _lock:
                    if not waiting:
                        del _waiting[webhook_id]
                        return
                    message = next_message(waiting)
                # Read each time, since the GM may have disconnected it meanwhile.
                if webhook := Webhook.objects.filter(pk=webhook_id, stopped=False).first():
                    connection.close()  # Discord may be slow, and the database has only so many connections.
                    result = deliver(client, webhook, message)
                    _record(webhook, result)
                    connection.close()
                    sleep(result.rest)
    finally:
        with _lock:
            if _waiting.get(webhook_id) is waiting:
                del _waiting[webhook_id]
        connection.close()


def _record(webhook: Webhook, result: Result) -> None:
    row = Webhook.objects.filter(pk=webhook.pk)
    if result.failure:
        row.update(failed=timezone.now(), failure=result.failure, **({"stopped": True} if result.stop else {}))
    else:
        row.update(delivered=timezone.now())
    # Every page at the table refreshes on this, so routine deliveries stay quiet.
    if bool(result.failure) != webhook.is_failing or webhook.delivered is None:
        publish(f"campaign:{webhook.campaign_id}", kind="discord")
