from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from characters import mirrors
from characters.models import Character
from emberfall.models import SavedParty
from ledger import history
from ledger.models import Ledger
from ledger.writer import lock
from rules.emberfall.game import EMBERFALL
from rules.emberwatch.game import EMBERWATCH
from rules.engine import Game
from rules.words import counted

GAMES: dict[str, Game[Any]] = {game.name: game for game in (EMBERWATCH, EMBERFALL)}


def _faults(ledger_id: int) -> Iterator[str]:
    """Describe one ledger's faults.

    It locks the character or party, so that a write by the running server is not taken for one.
    """
    with transaction.atomic():
        lock(Character.objects.filter(ledger_id=ledger_id))
        lock(SavedParty.objects.filter(ledger_id=ledger_id))
        for ledger in Ledger.objects.filter(pk=ledger_id).exclude(length=0):
            found = list(history.faults(GAMES[ledger.game], ledger))
            character = Character.objects.filter(ledger=ledger).first()
            if character and not found:
                found = list(mirrors.faults(character))
            whose = f"Character {character.pk} ({character.name})" if character else str(ledger).capitalize()
            if found and (party := SavedParty.objects.filter(ledger=ledger).first()):
                whose = f"Emberfall party {party.pk} ({party.name})"
            yield from (f"{whose}: {fault}." for fault in found)


class Command(BaseCommand):
    help = "Replays every ledger and checks it against its sheet."

    def handle(self, *args: Any, **options: Any) -> None:
        ids = list(Ledger.objects.exclude(length=0).order_by("pk").values_list("pk", flat=True))
        faults = [fault for ledger_id in ids for fault in _faults(ledger_id)]
        for fault in faults:
            self.stderr.write(fault)
        if faults:
            raise CommandError(f"Found {counted(len(faults), 'fault')} in {counted(len(ids), 'ledger')}.")
        self.stdout.write(f"Replayed {counted(len(ids), 'ledger')}: all match their sheets.")
