"""Deleting an account, with all that it owns in every app."""

from django.db import transaction
from django.http import HttpRequest

from accounts.access import address_of, current_user
from accounts.models import User
from characters import collection
from common import limits
from common.events import ACCESS, publish
from emberfall import parties
from ledger.writer import lock_to_delete
from party import campaign_setup, membership
from rules.values import Refusal, Refused
from rules.words import joined

WORD = "delete"


def campaigns_in_need(user: User) -> list[str]:
    """Name the campaigns that have other members and no GM but this user."""
    run = [member.campaign for member in user.memberships.filter(is_gm=True).select_related("campaign")]
    others = {campaign: list(campaign.members.exclude(user=user).values_list("is_gm", flat=True)) for campaign in run}
    return [campaign.name for campaign, roles in others.items() if roles and not any(roles)]


@transaction.atomic
def close_account(user: User) -> None:
    if needy := campaigns_in_need(user):
        names = joined(f"“{name}”" for name in needy)
        raise Refused(Refusal("last_gm", f"You are the only GM of {names}. Name another GM, or delete the campaign."))
    for member in user.memberships.order_by("campaign_id"):
        alone = member.campaign.members.count() == 1
        (campaign_setup.delete if alone else membership.leave)(user, member.campaign_id)
    lock_to_delete(user.characters.all())
    collection.erase(user.characters.all())
    parties.erase(user.emberfall_parties.all())
    lock_to_delete(User.objects.filter(pk=user.pk))
    publish(user.topic, kind=ACCESS)
    user.delete()


def close_if_confirmed(request: HttpRequest, confirmation: str) -> None:
    """Delete the account if the user confirmed it: with their password, or a typed word if they have none."""
    user = current_user(request)
    limits.SIGN_INS.spend(address_of(request))
    if not user.has_usable_password():
        if confirmation.strip().casefold() != WORD:
            raise Refused(Refusal("unconfirmed", f"Type “{WORD}” to confirm. Nothing was deleted."))
    elif not user.check_password(confirmation):
        raise Refused(Refusal("unconfirmed", "That is not your password. Nothing was deleted."))
    close_account(user)
