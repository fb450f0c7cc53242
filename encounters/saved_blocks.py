"""The stat blocks that a GM has saved for later fights."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.models import Member
from characters.locking import locked_gm
from common import limits
from common.events import publish
from encounters.models import SavedBlock
from rules.emberwatch.combat.stat_blocks import StatBlock


def _within_reach(gm: Member) -> QuerySet[SavedBlock]:
    """The stat blocks of every campaign that this user runs."""
    return SavedBlock.objects.filter(campaign__members__user=gm.user, campaign__members__is_gm=True)


def blocks_of(gm: Member) -> list[SavedBlock]:
    return sorted(_within_reach(gm), key=lambda saved: (saved.campaign_id != gm.campaign_id, str(saved).casefold()))


def block_at(gm: Member, block_id: str) -> SavedBlock:
    return get_object_or_404(_within_reach(gm), pk=block_id)


@transaction.atomic
def write(user: User, campaign_id: str, block: StatBlock, block_id: str | None = None) -> SavedBlock:
    gm = locked_gm(user, campaign_id)
    if block_id is None:
        limits.STAT_BLOCKS.check(gm.campaign.stat_blocks.count())
    saved = block_at(gm, block_id) if block_id else SavedBlock(campaign=gm.campaign)
    saved.data = block.model_dump(mode="json")
    saved.save()
    publish(gm.campaign.topic)
    return saved


@transaction.atomic
def delete(user: User, campaign_id: str, block_id: str) -> StatBlock:
    """Deletes a saved stat block. Enemies made from it keep their copies."""
    gm = locked_gm(user, campaign_id)
    saved = block_at(gm, block_id)
    saved.delete()
    publish(gm.campaign.topic)
    return saved.block
