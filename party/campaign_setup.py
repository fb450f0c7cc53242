"""Making a campaign, setting it up and deleting it."""

from collections.abc import Mapping

from django.db import transaction
from pydantic import StrictBool

from accounts.models import User
from campaigns.models import Campaign, Member
from campaigns.models.campaigns import new_invite
from characters.enrolment import follow_level_rule
from characters.locking import locked_gm, locked_party
from common import limits
from common.events import ACCESS, publish
from ledger.writer import lock_to_delete
from party.membership import release
from rules.emberwatch.house_rules import HouseRules
from rules.values import Name, Value


class NewCampaign(Value):
    name: Name


class CampaignEdit(Value):
    name: Name | None = None
    share_sheets: StrictBool | None = None


@transaction.atomic
def create(user: User, new: NewCampaign) -> Member:
    limits.CAMPAIGNS.check(user.memberships.filter(is_gm=True).count())
    return Campaign.objects.create(name=new.name).members.create(user=user, is_gm=True)


@transaction.atomic
def edit(user: User, campaign_id: str, changes: CampaignEdit) -> Member:
    gm, fields = locked_gm(user, campaign_id), changes.model_dump(exclude_none=True)
    for field, value in fields.items():
        setattr(gm.campaign, field, value)
    gm.campaign.save(update_fields=fields)
    publish(gm.campaign.topic, kind=ACCESS)
    return gm


@transaction.atomic
def renew_invite(user: User, campaign_id: str) -> Member:
    gm = locked_gm(user, campaign_id)
    gm.campaign.invite = new_invite()
    gm.campaign.save(update_fields=["invite"])
    publish(gm.campaign.topic)
    return gm


@transaction.atomic
def set_house_rules(user: User, campaign_id: str, switches: Mapping[str, object], recount: bool = False) -> HouseRules:
    """Change a campaign's house rules.

    Switches that are not named stay. Levels already reached are kept, unless the GM has them recounted.
    """
    gm = locked_gm(user, campaign_id)
    campaign = gm.campaign
    campaign.rules = HouseRules.model_validate({**campaign.house_rules, **switches})
    campaign.house_rules = campaign.rules.model_dump(exclude_defaults=True)
    campaign.save(update_fields=["house_rules"])
    for seat in locked_party(gm):
        if not seat.character.is_draft:
            follow_level_rule(seat, recount=recount)
    publish(campaign.topic)
    return campaign.rules


@transaction.atomic
def delete(user: User, campaign_id: str) -> str:
    """Delete a campaign, and return its name. The characters stay with their players, and so do their rolls."""
    campaign = locked_gm(user, campaign_id).campaign
    release(user, campaign.characters.all())
    lock_to_delete(Campaign.objects.filter(pk=campaign_id))
    campaign.rolls.exclude(character=None).update(campaign=None)
    publish(campaign.topic, kind=ACCESS)
    campaign.delete()
    return campaign.name
