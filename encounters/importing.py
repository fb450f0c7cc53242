"""Importing stat blocks into a campaign, with the rest of their pack, and taking the import back."""

from collections import Counter
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from campaigns.access import gm_of
from characters.locking import locked_gm
from common import limits
from common.events import publish
from compendium import undoing
from compendium.importing import Format, Plan, plan_import, save_plan
from compendium.models import Import
from compendium.reading import Options, Remark
from compendium.undoing import TOO_LATE, Undone, digest_of
from encounters.models import SavedBlock
from rules import formats
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.values import Refused, refuse

_FORMAT = "stat block"


class ImportedBlocks(NamedTuple):
    counts: dict[str, int]
    unplaced: list[Remark]
    undo: str
    # What the same pack brought to the GM's library, if it held Talents or gear.
    library: Plan | None = None

    @property
    def summary(self) -> str:
        return "{new:,} new, {changed:,} changed, {same:,} the same".format(**self.counts)


def import_blocks(user: User, campaign_id: str, data: bytes, format: Format, options: Options) -> ImportedBlocks:
    """Saves stat blocks to the campaign, and a pack's Talents and gear to the user's library: both, or neither.

    A stat block whose name the campaign already has changes only in what the list gives.
    """
    gm_of(user, campaign_id)
    plan = plan_import(user, data, format, options)
    if not plan.reading.stat_blocks:
        refuse("nothing_read", "No stat block could be read. The list needs the columns Name and HP.")
    with transaction.atomic():
        campaign = locked_gm(user, campaign_id).campaign
        kept = {saved.block.name.casefold(): saved for saved in campaign.stat_blocks.all()}
        new = [block for block in plan.reading.stat_blocks if block.name.casefold() not in kept]
        limits.STAT_BLOCKS.check(campaign.stat_blocks.count(), len(new))
        counts, before = Counter({"new": 0, "changed": 0, "same": 0}), []
        for block in plan.reading.stat_blocks:
            saved = kept.get(block.name.casefold())
            earlier = saved.block.model_dump(mode="json") if saved else None
            merged = StatBlock.model_validate((earlier or {}) | block.model_dump(exclude_unset=True)).model_dump(
                mode="json"
            )
            counts["same" if merged == earlier else "changed" if saved else "new"] += 1
            if merged != earlier:
                saved = saved or SavedBlock(campaign=campaign)
                saved.data = merged
                saved.save()
                before.append(
                    [_FORMAT, saved.pk, digest_of(merged), earlier and [earlier, formats.version_of(_FORMAT)]]
                )
        Import.objects.filter(owner=user, campaign=campaign).delete()
        record = Import.objects.create(owner=user, campaign=campaign, before=before)
        library = save_plan(user, plan, lambda key, at: False) if plan.talents or plan.gear else None
        publish(campaign.topic)
    return ImportedBlocks(dict(counts), plan.unplaced, record.pk, library)


def undo_import(user: User, campaign_id: str, import_id: str, library_import_id: str = "") -> Undone:
    """Takes back the stat blocks and, given its id, the library's part of the same pack."""
    blocks = _undo_blocks(user, campaign_id, import_id)
    if not (library_import_id and Import.objects.filter(owner=user, pk=library_import_id).exists()):
        return blocks
    rest = undoing.undo_import(user, library_import_id)
    return Undone(blocks.removed + rest.removed, blocks.restored + rest.restored, blocks.kept + rest.kept)


@transaction.atomic
def _undo_blocks(user: User, campaign_id: str, import_id: str) -> Undone:
    campaign = locked_gm(user, campaign_id).campaign
    if (record := Import.objects.filter(campaign=campaign, pk=import_id).first()) is None:
        raise Refused(TOO_LATE)
    blocks, removed, restored, kept = campaign.stat_blocks.in_bulk(), 0, 0, []
    for _, block_id, digest, earlier in record.before:
        if (saved := blocks.get(block_id)) is None:
            continue
        if digest_of(saved.data) != digest:
            kept.append(str(saved))
        elif earlier:
            saved.data, restored = formats.upgrade(_FORMAT, *earlier), restored + 1
            saved.save()
        else:
            removed += saved.delete()[0]
    record.delete()
    publish(campaign.topic)
    return Undone(removed, restored, kept)
