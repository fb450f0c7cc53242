"""Taking an enemy's attack back off the sheets and the roll log."""

from django.db.models import Q

from characters.models import Prompt
from characters.writing import act
from encounters.loading import LoadedFight
from ledger.history import undone
from ledger.models import LedgerEntry
from play import hits
from rules.engine import Undo


def withdraw_attack(loaded: LoadedFight, roll_id: str) -> None:
    """Removes its waiting hits, undoes those that have landed, and strikes it through. The caller holds the locks."""
    campaign, user = loaded.campaign, loaded.member.user
    waiting = Prompt.objects.filter(character__campaign=campaign, kind__in=(hits.WAITING, hits.ROLLED))
    waiting.filter(Q(data__roll=roll_id) | Q(data__hit__roll=roll_id)).delete()
    # Not only the active characters: the hit may have killed one.
    recent = LedgerEntry.objects.filter(
        ledger__character__campaign=campaign, ledger__character__deleted=None, created__gte=loaded.row.round_began
    )
    for line in recent.filter(change__blow__hit__roll=roll_id).select_related("ledger__character"):
        if line.number not in undone(line.ledger):
            seat = act(user, line.ledger.character.pk, Undo(entry=line.number)).seat
            loaded.seats[seat.id] = seat
    for roll in campaign.rolls.filter(pk=roll_id):
        roll.data = roll.data | {"taken_back": True}
        roll.save(update_fields=["data"])
