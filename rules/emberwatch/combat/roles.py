"""What one member of a campaign may see and do in a fight."""

from collections.abc import Container
from dataclasses import dataclass

from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.objects import SceneObject
from rules.emberwatch.combat.zones import Zone
from rules.values import Refusal

# A hidden enemy gets the same answer as one that has gone, so that a guess tells a player nothing.
ABSENT = Refusal("not_in_fight", "That one is not in this encounter. It may just have left.")


class Forbidden(Refusal):
    """A refusal because of who asks, not because of what they ask. Pages and the API answer it with a 403."""


@dataclass(frozen=True)
class Role:
    """A member's place at the table: the GM, or the player of some characters."""

    is_gm: bool = False
    # The ids of the characters that they play.
    characters: Container[str | None] = ()
    # The campaign lets players read each other's sheets.
    shared_sheets: bool = False

    def acts_for(self, character_id: str | None) -> bool:
        return self.is_gm or character_id in self.characters

    def sees_sheet(self, character_id: str) -> bool:
        return self.shared_sheets or self.acts_for(character_id)

    def runs(self, enemy: Enemy) -> bool:
        """Whether this member controls an enemy. The GM controls all, and a player the allies that they summoned."""
        return self.acts_for(enemy.summoner)

    def sees_fight(self, encounter: Encounter) -> bool:
        """Whether this member knows of the fight at all. Players do not until initiative is called."""
        return self.is_gm or encounter.stage != "setup"

    def sees(self, encounter: Encounter, enemy: Enemy) -> bool:
        """Whether this member knows that an enemy is there."""
        return self.sees_fight(encounter) and (enemy.shown != "hidden" or self.runs(enemy))

    def targets(self, encounter: Encounter) -> list[Enemy]:
        """List the enemies and allies that this member can aim at: those that are visible to them and not dead."""
        return [enemy for enemy in encounter.enemies if self.sees(encounter, enemy) and not enemy.wounds.dead]

    def zones(self, encounter: Encounter) -> list[tuple[Enemy, Zone]]:
        """The zones of the enemies that this member sees."""
        return [(each, zone) for each in encounter.enemies if self.sees(encounter, each) for zone in each.active_zones]

    def objects(self, encounter: Encounter) -> list[SceneObject]:
        """List the objects that this member can aim at. A door needs no fight, so these show before initiative too."""
        return [each for each in encounter.objects if self.is_gm or not each.hidden]

    def seen_enemy(self, encounter: Encounter, enemy_id: str) -> Enemy | Refusal:
        """Fetch an enemy by id, or refuse if this member cannot see it."""
        enemy = encounter.enemy(enemy_id)
        return enemy if enemy and self.sees(encounter, enemy) else ABSENT

    def own_enemy(self, encounter: Encounter, enemy_id: str) -> Enemy | Refusal:
        """Fetch an enemy by id, or refuse if this member does not control it."""
        enemy = self.seen_enemy(encounter, enemy_id)
        if isinstance(enemy, Enemy) and not self.runs(enemy):
            return Forbidden("forbidden", f"{enemy.name} is not yours to run.")
        return enemy


GM = Role(is_gm=True)
