"""Moving the loot of prepared encounters to the party's stash. Callers hold the campaign's lock."""

from campaigns.models import Campaign
from common import limits
from encounters.models import PreparedEncounter
from rules.emberwatch.wealth.items import CarriedItem
from rules.emberwatch.wealth.loot import Treasure


def stash_fields(treasure: Treasure) -> dict[str, object]:
    """The fields of the row in the stash that holds this treasure."""
    if treasure.item:
        carried = CarriedItem(id=1, item=treasure.item)
        return {"name": carried.name, "carried": carried.model_dump(mode="json"), "left_by": "the GM"}
    return {"name": treasure.name, "tags": list(treasure.tags), "left_by": "the GM"}


def leave_fight(campaign: Campaign, *, fought: bool) -> list[str]:
    """Mark the started prepared encounters as no longer in the fight.

    If it was `fought`, stash their loot and return a message for each that had any.
    """
    started = campaign.prepared.filter(in_fight=True)
    news = [_stash_loot(campaign, row) for row in started if row.plan.loot] if fought else []
    started.update(in_fight=False)
    return news


def _stash_loot(campaign: Campaign, row: PreparedEncounter) -> str:
    plan = row.plan
    # A full stash must not keep a fight from ending.
    if campaign.stash.count() + len(plan.loot) > limits.STASH.most:
        return f"The stash has no room for the loot of {plan.name}, which stays on Prep."
    for treasure in plan.loot:
        campaign.stash.create(**stash_fields(treasure))
    row.data = plan.but(loot=()).model_dump(mode="json")
    row.save()
    return f"The loot of {plan.name} is in the stash."
