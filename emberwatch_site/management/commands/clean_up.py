from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import transaction
from django.db.models import CASCADE, Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.merging import references_to
from accounts.models import User
from accounts.repeats import forget_old_receipts
from characters.models import Character
from ledger.batches import erase_abandoned


def lapsed_guests() -> QuerySet[User]:
    """Return the guests who have not visited for `GUEST_DAYS` and own nothing but drafts.

    One with a token is spared, as it may be busy without ever opening a page.
    """
    guests = User.objects.filter(is_guest=True, last_seen__lt=timezone.localdate() - timedelta(settings.GUEST_DAYS))
    for reference in references_to(User):
        if reference.remote_field.on_delete is CASCADE:
            owned = reference.model._base_manager.filter(**{reference.name: OuterRef("pk")})
            guests = guests.exclude(Exists(owned.exclude(ledger=None) if reference.model is Character else owned))
    return guests


class Command(BaseCommand):
    help = "Removes lapsed guests, expired sign-ins, old receipts and half-saved ledgers. The server runs it daily."

    def handle(self, **options: Any) -> None:
        removed = 0
        for guest_id in list(lapsed_guests().values_list("pk", flat=True)):
            with transaction.atomic():  # One at a time, so that players never wait long for the database.
                removed += bool(lapsed_guests().filter(pk=guest_id).delete()[0])
        call_command("clearsessions")
        forget_old_receipts()
        erase_abandoned()
        if options["verbosity"]:
            self.stdout.write(f"Guests removed: {removed}.")
