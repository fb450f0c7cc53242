"""Sheets and enemies, reduced to the figures that a forecast plays with. The game's own rules work out each one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from rules.emberwatch.combat.attack_options import check_two_hands, melee_tags
from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.stat_blocks import EnemyAttack
from rules.emberwatch.combat.targets import most_targets
from rules.emberwatch.definitions import DAMAGE_TYPES, PLAY
from rules.emberwatch.dice.odds import odds
from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.dice.roll_plans import INITIATIVE_PAIRINGS, Pairing, RollPlan, prepare
from rules.emberwatch.magic.casting import Design, quote
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.spell_effects import SentSpell, lands, sent_spell_from
from rules.emberwatch.magic.spell_rolls import OwnDice, cast
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.counters import after_fighting
from rules.values import Refusal, granted

Tactics = Literal["table", "plain"]
# With no map, an area is taken to catch this many.
AREA_TARGETS = 3
# A sensible caster leaves alone a spell that is likelier than this to Lash.
MOST_LASH = 0.5


@dataclass(frozen=True)
class Move:
    """One use of an Action: an attack, a spell or an enemy's ability."""

    # Its damage or healing. One that only brings a Condition has none.
    pool: Pool | None
    damage_type: str = "physical"
    helps: bool = False
    targets: int = 1
    # The Conditions that it brings, and the pool whose total a target must match to resist them.
    brings: SentSpell | None = None
    contest: Pool | None = None
    # Blinded takes dice from an attack, but not from a spell's damage.
    is_attack: bool = True
    fast: bool = False
    reloads: bool = False

    @cached_property
    def mean(self) -> float:
        return float(odds(self.pool).mean) if self.pool else 0.0


@dataclass(frozen=True)
class Fighter:
    """A character, an ally or an enemy. Pools, Actions and Resistances are those before any Condition."""

    id: str
    name: str
    hp: int
    most_hp: int
    # The fighter dies when its HP is this far below zero.
    full_hp: int
    boxes: int
    speed: int
    # In the order of DAMAGE_TYPES.
    resistances: tuple[int, ...]
    immunities: tuple[bool, ...]
    conditions: tuple[Condition, ...]
    stable: bool
    dead: bool
    defending: bool
    actions: int
    dodges: int
    dodged: bool
    attacks: tuple[Move, ...]
    # Spells and abilities, of which it uses one a turn.
    specials: tuple[Move, ...]
    resists_body: Pool
    resists_mind: Pool
    # One pool for each pairing that the GM may call.
    initiative_pools: tuple[Pool, ...]
    is_character: bool = False
    summoner: str | None = None
    group: int = 1
    # These two are set for a fight that is under way.
    initiative: int | None = None
    has_acted: bool = False


def _body(creature: Creature) -> dict[str, Any]:
    bare, wounds = replace(creature, conditions=()), creature.wounds
    return {
        "name": creature.name,
        "hp": creature.hp.current,
        "most_hp": creature.hp.maximum.total,
        "full_hp": creature.full_hp.total,
        "boxes": creature.soak.current,
        "speed": creature.full_speed.total,
        "resistances": tuple(bare.resistance_to(key).total if bare.resistances else 0 for key in DAMAGE_TYPES),
        "immunities": tuple(map(creature.immune_to, DAMAGE_TYPES)),
        "conditions": creature.conditions,
        "stable": wounds.stable,
        "dead": wounds.dead,
        "defending": wounds.defending,
        "dodged": wounds.dodged,
    }


def _strongest(moves: Iterable[Move]) -> tuple[Move, ...]:
    return tuple(sorted(moves, key=lambda move: -move.mean)[:1])


def _weapons(sheet: Sheet, tactics: Tactics) -> Iterator[Move]:
    for attack in sheet.attacks:
        if attack.carried is None or attack.carried.in_use:
            two_hands = tactics == "table" and not check_two_hands(sheet, attack)
            prepared = prepare(sheet, RollPlan(attack=attack.key, two_hands=two_hands))
            yield Move(
                attack.recipe.pool if isinstance(prepared, Refusal) else prepared.pool,
                attack.damage_type,
                fast="fast" in melee_tags(attack),
                reloads=attack.carried is not None and "reload" in attack.carried.item.tags,
            )


def _spell(sheet: Sheet, design: Design) -> Move | None:
    quoted = quote(sheet, design)
    if isinstance(quoted, Refusal) or quoted.lash_chance > MOST_LASH or design.form in ("self", "sigil"):
        return None
    # Casting it once, with any dice, tells what it brings and how many it can reach.
    record = cast(quoted, "", OwnDice(), lambda sides: 1)
    if isinstance(record, Refusal):
        return None
    sent = sent_spell_from(record, "", Intent()) if lands(record) else None
    brings = sent if isinstance(sent, SentSpell) and (sent.binds or sent.conditions) else None
    pool = quoted.damage_pool or quoted.healing_pool
    if not (pool or brings):
        return None
    helps = not (quoted.damage_pool or (brings and brings.hostile))
    if quoted.healing_pool and not helps:
        return None
    reach = most_targets(record) or AREA_TARGETS
    return Move(pool, quoted.damage_type or "physical", helps, reach, brings, quoted.control.pool, is_attack=False)


def _skill_pool(sheet: Sheet, skill: str, instinct: str) -> Pool:
    prepared = prepare(sheet, RollPlan(skill=skill, instinct=instinct))
    return granted(prepared).pool


def character_fighter(
    key: str, sheet: Sheet, spells: Sequence[Design] = (), tactics: Tactics = "table", pairing: Pairing | None = None
) -> Fighter:
    """Build a Fighter from a character's current state and the weapons in hand.

    With no `pairing`, initiative may be rolled with any of the usual ones.
    """
    if sheet.character.counters:  # A readied Talent would otherwise count in every round.
        sheet = Sheet(after_fighting(sheet.character), sheet.rules)
    bare = Sheet(sheet.character.but(conditions=()), sheet.rules) if sheet.character.conditions else sheet
    weapons, plain = tuple(_weapons(bare, tactics)), tactics == "plain"
    pairings = [pairing] if pairing else INITIATIVE_PAIRINGS.values()
    return Fighter(
        id=key,
        **_body(sheet.creature),
        actions=bare.actions.total,
        dodges=1 if plain else bare.reactions.total,
        attacks=_strongest(weapons) if plain else weapons,
        specials=() if plain else tuple(filter(None, (_spell(bare, design) for design in spells))),
        resists_body=_skill_pool(bare, "fortitude", "perseverance"),
        resists_mind=_skill_pool(bare, "willpower", "perseverance"),
        initiative_pools=tuple(_skill_pool(sheet, each.skill, each.instinct) for each in pairings),
        is_character=True,
    )


def _ability(attack: EnemyAttack, default: Pool) -> Move:
    pool = Pool(dice=attack.dice, keep=attack.keep, savage=attack.savage)
    only_condition = attack.does == "condition"
    return Move(
        None if only_condition else pool,
        attack.damage_type,
        attack.helps,
        AREA_TARGETS if attack.area else 1,
        attack.sent("", 0, 0) if attack.inflicts else None,
        pool if only_condition else default,
    )


def enemy_fighter(enemy: Enemy, tactics: Tactics = "table") -> Fighter:
    """Build a Fighter from the current state of an enemy or a summoned ally."""
    default = Pool(dice=enemy.block.dice, keep=enemy.block.keep)
    moves = [_ability(attack, default) for attack in enemy.block.attacks]
    hurting = [move for move in moves if move.pool and not move.helps]
    if tactics == "plain":
        attacks, moves = _strongest(Move(move.pool, move.damage_type) for move in hurting), []
    else:
        single = [move for move in hurting if move.targets == 1]
        attacks = tuple(move for move in single if not move.brings) or _strongest(single or hurting)
    return Fighter(
        id=enemy.id,
        **_body(enemy.creature),
        actions=PLAY.actions,
        # A hit that lands on an enemy with its suggested Soak is not Dodged, and that is how a table plays.
        dodges=int(tactics == "plain"),
        attacks=attacks,
        specials=tuple(move for move in moves if move not in attacks),
        resists_body=default,
        resists_mind=default,
        initiative_pools=(default,),
        summoner=enemy.summoner,
        group=enemy.group,
    )
