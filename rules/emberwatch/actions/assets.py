"""Actions that gain, retag, barter and lose Assets."""

from collections.abc import Iterable
from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.getting import offered_item, personal_item
from rules.emberwatch.character import Character
from rules.emberwatch.table import Table
from rules.emberwatch.wealth.assets import MAX_ASSETS, Asset, Tags
from rules.emberwatch.wealth.carrying import ItemId, check_room, gaining, has_room_for, next_id
from rules.emberwatch.wealth.items import CarriedItem
from rules.values import Line, Name, Refusal


def asset_of(character: Character, number: int) -> Asset | None:
    return next((asset for asset in character.assets if asset.id == number), None)


def missing_asset(character: Character) -> Refusal:
    return Refusal("asset_not_held", f"{character.name} does not hold that Asset.")


def check_asset_room(character: Character) -> Refusal | None:
    if len(character.assets) >= MAX_ASSETS:
        return Refusal("too_many_assets", f"A character can hold {MAX_ASSETS} Assets. Spend or stash one first.")
    return None


def without_assets(character: Character, numbers: Iterable[int]) -> Character:
    gone = set(numbers)
    assets = tuple(asset for asset in character.assets if asset.id not in gone)
    return character.but(assets=assets, last_id=max([character.last_id, *gone]))


class AssetGained(Change):
    type: Literal["asset_gained"] = "asset_gained"
    kind = "wealth"
    asset: Asset

    @property
    def label(self) -> str:
        return f"Gained the Asset {self.asset.name}"

    def stands(self, character: Character) -> bool:
        return not (asset_of(character, self.asset.id) or check_asset_room(character))

    def apply(self, character: Character) -> Character:
        return character.but(assets=(*character.assets, self.asset))


class GrantAsset(Action):
    type: Literal["grant_asset"] = "grant_asset"
    who = "gm"
    name: Name
    tags: Tags = ()

    def decide(self, character: Character, table: Table) -> AssetGained | Refusal:
        asset = Asset(id=next_id(character), name=self.name, tags=self.tags)
        return check_asset_room(character) or AssetGained(asset=asset)


class AssetChange(Change):
    """Base for a Change to an Asset. It is valid only while the Asset is held."""

    kind = "wealth"
    asset: Asset

    def stands(self, character: Character) -> bool:
        return asset_of(character, self.asset.id) is not None


class AssetEdited(AssetChange):
    type: Literal["asset_edited"] = "asset_edited"

    @property
    def label(self) -> str:
        return f"Edited the Asset {self.asset.name}"

    def apply(self, character: Character) -> Character:
        return character.but(assets=tuple(self.asset if old.id == self.asset.id else old for old in character.assets))


class EditAsset(Action):
    type: Literal["edit_asset"] = "edit_asset"
    asset: ItemId
    name: Name
    tags: Tags = ()

    def decide(self, character: Character, table: Table) -> AssetEdited | Refusal:
        if not asset_of(character, self.asset):
            return missing_asset(character)
        return AssetEdited(asset=Asset(id=self.asset, name=self.name, tags=self.tags))


class AssetSpent(AssetChange):
    type: Literal["asset_spent"] = "asset_spent"
    # What it was bartered for: a thing to carry, or something else, such as a favour.
    received: CarriedItem | None = None
    bartered_for: Line = ""

    @property
    def label(self) -> str:
        name = self.asset.name
        return f"Bartered {name} for {self.bartered_for}" if self.bartered_for else f"Lost the Asset {name}"

    def stands(self, character: Character) -> bool:
        return super().stands(character) and (not self.received or has_room_for(character, self.received.id))

    def apply(self, character: Character) -> Character:
        character = without_assets(character, [self.asset.id])
        return gaining(character, self.received) if self.received else character


class RemoveAsset(Action):
    type: Literal["remove_asset"] = "remove_asset"
    asset: ItemId

    def decide(self, character: Character, table: Table) -> AssetSpent | Refusal:
        asset = asset_of(character, self.asset)
        return AssetSpent(asset=asset) if asset else missing_asset(character)


class BarterAsset(Action):
    """Barter an Asset for gear on offer, by its key, or for anything else, by its name."""

    type: Literal["barter_asset"] = "barter_asset"
    asset: ItemId
    item: Line = ""
    name: Line = ""
    # Whether a thing that is only named goes into the pack.
    carry: bool = False

    def decide(self, character: Character, table: Table) -> AssetSpent | Refusal:
        if not (asset := asset_of(character, self.asset)):
            return missing_asset(character)
        if not (self.item or self.name):
            return Refusal("missing", f"Say what {asset.name} is bartered for.")
        if not (self.item or self.carry):
            return AssetSpent(asset=asset, bartered_for=self.name)
        item = check_room(character) or (offered_item(table, self.item) if self.item else personal_item(self.name))
        if isinstance(item, Refusal):
            return item
        return AssetSpent(asset=asset, received=CarriedItem(id=next_id(character), item=item), bartered_for=item.name)
