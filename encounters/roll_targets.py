"""Finds the enemies, objects and zones in a fight that a logged roll can still be sent to."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from campaigns.models import Roll
from characters.access import sheet_for
from encounters.models import Fight
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.objects import SceneObject, reaches_objects
from rules.emberwatch.combat.roles import Role
from rules.emberwatch.combat.sending import LoggedRoll
from rules.emberwatch.combat.targets import is_for_caster_alone, most_targets
from rules.emberwatch.combat.zones import Zone
from rules.emberwatch.magic.spell_effects import lands


class Reach(NamedTuple):
    # Those that are standing come first.
    enemies: list[Enemy]
    objects: list[SceneObject]
    # The names of those that it has been sent to; for a lingering spell, in this round.
    struck: list[str]
    # How many it can reach in all, or None for an area.
    most: int | None
    ended: bool = False
    # Enemies' zones, if the roll is a Dispel.
    zones: Sequence[tuple[Enemy, Zone]] = ()
    # The ids of those that a lingering spell reached in an earlier round.
    earlier: Collection[str] = ()


def _encounter_of(roll: Roll) -> Encounter:
    fight = Fight.objects.filter(campaign=roll.campaign_id).first() if roll.campaign_id and roll.character_id else None
    return Encounter.model_validate(fight.data) if fight else Encounter()


def reach_of(roll: Roll, is_gm: bool) -> Reach:
    record, role = roll.record, Role(is_gm, {roll.character_id})
    hits_creatures, hits_objects = bool(record.damage or lands(record)), reaches_objects(record)
    if is_for_caster_alone(record) or not (hits_creatures or hits_objects):
        return Reach([], [], [], 0)
    state, logged = _encounter_of(roll), LoggedRoll(roll.pk, record, roll.name, roll.character_id)
    caster = sheet_for(roll.character).character if roll.character and record.cast and record.cast.lasting else None
    enemies = role.targets(state) if hits_creatures and state.stage != "setup" else []
    objects = role.objects(state) if hits_objects else []
    stamp, most = logged.stamp(caster), most_targets(record)
    here: list[Enemy | SceneObject] = [*enemies, *objects]
    struck = [each.name for each in here if stamp in each.struck_by]
    if logged.check_lasting(caster):
        return Reach([], [], struck, 0, ended=True)
    reached = {*record.sent_to, *(each.id for each in here if logged.is_among(each.struck_by))}
    # The GM is offered everyone, as they may go past the limit.
    is_full = most is not None and len(reached) >= most and not is_gm
    free = {each.id for each in here if stamp not in each.struck_by and (each.id in reached or not is_full)}
    enemies = sorted((each for each in enemies if each.id in free), key=lambda each: not each.up)
    dispels = record.cast is not None and "dispel" in record.cast.spell.effects and not is_full
    zones = role.zones(state) if dispels else []
    return Reach(enemies, [each for each in objects if each.id in free], struck, most, zones=zones, earlier=reached)


def searchers(roll: Roll, is_gm: bool) -> list[Enemy]:
    """List the enemies that can search for what this roll's Obscure hides. Only the GM gets any."""
    return [each for each in _encounter_of(roll).enemies if each.up] if is_gm and roll.record.obscures else []
