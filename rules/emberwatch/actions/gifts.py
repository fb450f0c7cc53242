"""Giving and receiving a gift.

Each half is written with the other, or with the stash, so neither can be undone alone.
"""

from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.assets import (
    AssetChange,
    AssetGained,
    asset_of,
    check_asset_room,
    missing_asset,
    without_assets,
)
from rules.emberwatch.actions.gear import ItemAction, ItemRemoved
from rules.emberwatch.character import Character
from rules.emberwatch.combat.wounds import Boxes
from rules.emberwatch.table import Table
from rules.emberwatch.wealth.assets import Asset
from rules.emberwatch.wealth.carrying import (
    ItemId,
    carried_by,
    check_room,
    gaining,
    has_room_for,
    missing_item,
    next_id,
)
from rules.emberwatch.wealth.items import CarriedItem
from rules.values import Name, Refusal

GIVE_IT_BACK = "A gift cannot be undone, since someone else has had it. Have it given back instead."


class AssetGiven(AssetChange):
    type: Literal["asset_given"] = "asset_given"
    irreversible = GIVE_IT_BACK
    to: Name

    @property
    def label(self) -> str:
        return f"Gave {self.asset.name} to {self.to}"

    def apply(self, character: Character) -> Character:
        return without_assets(character, [self.asset.id])


class HandOverAsset(Action):
    type: Literal["hand_over_asset"] = "hand_over_asset"
    who = "server"
    asset: ItemId
    to: Name

    def decide(self, character: Character, table: Table) -> AssetGiven | Refusal:
        asset = asset_of(character, self.asset)
        return AssetGiven(asset=asset, to=self.to) if asset else missing_asset(character)


class AssetReceived(AssetGained):
    type: Literal["asset_received"] = "asset_received"  # type: ignore[assignment]
    irreversible = GIVE_IT_BACK
    giver: Name

    @property
    def label(self) -> str:
        return f"Received {self.asset.name} from {self.giver}"


class ReceiveAsset(Action):
    type: Literal["receive_asset"] = "receive_asset"
    who = "server"
    asset: Asset
    giver: Name

    def decide(self, character: Character, table: Table) -> AssetReceived | Refusal:
        asset = self.asset.but(id=next_id(character))
        return check_asset_room(character) or AssetReceived(asset=asset, giver=self.giver)


class ItemGiven(ItemRemoved):
    type: Literal["item_given"] = "item_given"  # type: ignore[assignment]
    irreversible = GIVE_IT_BACK
    to: Name
    # The boxes spent from this kind of gear were this item's, and leave with it.
    worn: bool = False

    @property
    def label(self) -> str:
        return f"Gave {self.name} to {self.to}"

    def done_with(self, character: Character, carried: CarriedItem) -> Character:
        wounds = character.wounds
        spent = {
            source: n for source, n in wounds.soak_spent.items() if not (self.worn and source == carried.item.kind)
        }
        handed = {number: n for number, n in wounds.handed_spent.items() if number != carried.id}
        return super().done_with(character.but(wounds=wounds.but(soak_spent=spent, handed_spent=handed)), carried)


def _boxes_worn(character: Character, carried: CarriedItem) -> int:
    """Count the Soak boxes that a character has spent from this shield or armor.

    Spent boxes are stored by kind of gear, so if another of this kind is in use, they belong to that one.
    """
    kind = carried.item.kind
    if any(each.in_use and each.item.kind == kind and each.id != carried.id for each in character.items):
        return 0
    return next((n for source, n in character.wounds.soak_spent.items() if source == kind), 0)


def boxes_spent_from(character: Character, carried: CarriedItem) -> int:
    """Count an item's spent Soak boxes. They stay spent when it changes hands."""
    return min(carried.item.soak, _boxes_worn(character, carried) + character.wounds.handed_spent.get(carried.id, 0))


class HandOverItem(ItemAction):
    type: Literal["hand_over_item"] = "hand_over_item"
    who = "server"
    to: Name

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> ItemGiven:
        return ItemGiven(id=carried.id, name=carried.name, to=self.to, worn=bool(_boxes_worn(character, carried)))


class ItemReceived(Change):
    type: Literal["item_received"] = "item_received"
    kind = "gear"
    irreversible = GIVE_IT_BACK
    carried: CarriedItem
    giver: Name
    boxes_spent: Boxes = 0

    @property
    def label(self) -> str:
        return f"Received {self.carried.name} from {self.giver}"

    def stands(self, character: Character) -> bool:
        return has_room_for(character, self.carried.id)

    def apply(self, character: Character) -> Character:
        if self.boxes_spent:
            handed = character.wounds.handed_spent | {self.carried.id: self.boxes_spent}
            character = character.but(wounds=character.wounds.but(handed_spent=handed))
        return gaining(character, self.carried)


class ReceiveItem(Action):
    type: Literal["receive_item"] = "receive_item"
    who = "server"
    carried: CarriedItem
    giver: Name
    boxes_spent: Boxes = 0

    def decide(self, character: Character, table: Table) -> ItemReceived | Refusal:
        carried = self.carried.but(id=next_id(character))
        return check_room(character) or ItemReceived(carried=carried, giver=self.giver, boxes_spent=self.boxes_spent)


def gift_actions(
    giver: Character, to: str, asset_id: int | None, item_id: int | None, *, anyway: bool = False
) -> tuple[Action, Action] | Refusal:
    """The giver's action and the receiver's, for a gift of one Asset or one item. `to` is the receiver's name."""
    if asset_id and not item_id:
        if not (asset := asset_of(giver, asset_id)):
            return missing_asset(giver)
        return HandOverAsset(asset=asset.id, to=to), ReceiveAsset(asset=asset, giver=giver.name)
    if item_id and not asset_id:
        if not (carried := carried_by(giver, item_id)):
            return missing_item(giver)
        received = ReceiveItem(carried=carried, giver=giver.name, boxes_spent=boxes_spent_from(giver, carried))
        return HandOverItem(item=carried.id, to=to, anyway=anyway), received
    return Refusal("missing", "A gift is one Asset or one item.")
