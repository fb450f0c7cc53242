"""A whole fight, characters included, and the scratch copy of it that an order changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NoReturn

from rules.emberwatch.actions import Action
from rules.emberwatch.actions.talent_effects import used_up_by
from rules.emberwatch.book import Book
from rules.emberwatch.character import Character
from rules.emberwatch.combat.consequences import CharacterActed, CharacterRolled, Consequence, EnemyRolled
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.roles import ABSENT, GM, Forbidden, Role
from rules.emberwatch.combat.sending import LoggedRoll
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.dice.records import Record
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.house_rules import DEFAULT_RULES, HouseRules
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.table import Table
from rules.engine import Change
from rules.values import Dice, Refusal, Refused, granted, refuse


@dataclass(frozen=True)
class FightState:
    """The encounter, and the sheets of the characters who are in it."""

    encounter: Encounter = field(default_factory=Encounter)
    # By character id, in the party's order.
    party: Mapping[str, Sheet] = field(default_factory=dict)
    rules: HouseRules = DEFAULT_RULES
    # How many orders have been given.
    revision: int = 0
    # The encounter before the latest order, if that one can be undone.
    previous: Encounter | None = None

    def after_action(self, character_id: str, action: Action, dice: Dice) -> "FightState | Refusal":
        """Return the state after a character takes an action on their own sheet. It is for play with no ledger."""
        taken = _take(self.party[character_id], action, dice)
        return taken if isinstance(taken, Refusal) else replace(self, party={**self.party, character_id: taken[0]})


@dataclass
class Surroundings:
    """The look-ups and limits that an order needs from the campaign. This base has no database and no limits."""

    stat_blocks: Mapping[str, StatBlock] = field(default_factory=dict)
    rolls: Mapping[str, LoggedRoll] = field(default_factory=dict)

    def stat_block(self, block_id: str) -> StatBlock:
        return self.stat_blocks.get(block_id) or refuse("not_found", "There is no such stat block.")

    def roll(self, roll_id: str) -> LoggedRoll:
        return self.rolls.get(roll_id) or refuse("not_found", "There is no such roll.")

    def is_logged(self, roll_id: str) -> bool:
        """Whether the roll log has a roll with this id."""
        return roll_id in self.rolls

    def ended_turn_on_sheet(self, character_id: str) -> bool:
        """Whether the character has used their sheet's own End turn this round."""
        return False

    def check_enemy_limit(self, existing: int, adding: int) -> None:
        """Raises `Refused` if the encounter has no room for more enemies."""

    def check_incoming_limit(self, existing: int) -> None:
        """Raises `Refused` if no more hits and spells may wait on one enemy."""


@dataclass(frozen=True)
class FightContext:
    """All that an order needs besides the fight's state."""

    dice: Dice
    # Gives an unused id, for an enemy or for a hit that waits on one.
    new_id: Callable[[], str]
    # The role of whoever gives the order.
    role: Role = GM
    surroundings: Surroundings = field(default_factory=Surroundings)


class MutableFight:
    """A scratch copy of a FightState, for one order to change. It is thrown away if the order is refused."""

    def __init__(self, state: FightState, context: FightContext) -> None:
        self.before, self.rules = state, state.rules
        self.encounter, self.party = state.encounter, dict(state.party)
        self.dice, self.new_id = context.dice, context.new_id
        self.role, self.surroundings = context.role, context.surroundings
        self.consequences: list[Consequence] = []

    def seen_enemy(self, enemy_id: str) -> Enemy:
        """Fetch an enemy by id. Raises `Refused` unless the order's giver can see it."""
        return granted(self.role.seen_enemy(self.encounter, enemy_id))

    def own_enemy(self, enemy_id: str) -> Enemy:
        """Fetch an enemy by id. Raises `Refused` unless the order's giver controls it."""
        return granted(self.role.own_enemy(self.encounter, enemy_id))

    def own_sheet(self, character_id: str) -> Sheet:
        """Fetch a character's sheet. Raises `Refused` unless the order's giver may act for them."""
        if character_id not in self.party:
            raise Refused(ABSENT)
        sheet = self.party[character_id]
        if not self.role.acts_for(character_id):
            raise Refused(Forbidden("forbidden", f"Only {sheet.character.name}’s player and the GM can do that."))
        return sheet

    def own_name(self, fighter: str) -> str:
        """Fetch a fighter's name. Raises `Refused` unless the order's giver may act for them."""
        return self.own_sheet(fighter).character.name if fighter in self.party else self.own_enemy(fighter).name

    def own_creature(self, fighter: str) -> Creature:
        """Fetch a fighter's Creature. Raises `Refused` unless the order's giver may act for them."""
        return self.own_sheet(fighter).creature if fighter in self.party else self.own_enemy(fighter).creature

    def target(self, fighter: str) -> Creature:
        """Fetch a target's Creature. Raises `Refused` for an enemy that the order's giver cannot see."""
        return self.party[fighter].creature if fighter in self.party else self.seen_enemy(fighter).creature

    def update_enemy(self, enemy: Enemy, creature: Creature | None = None) -> None:
        """Replaces the enemy of the same id. With `creature`, it takes on those wounds and Conditions."""
        self.encounter = self.encounter.with_enemy(enemy.left_as(creature) if creature else enemy)

    def update_turn(self, fighter: str, **changes: object) -> None:
        self.encounter = self.encounter.with_turn(fighter, **changes)

    def use_action(self, fighter: str) -> None:
        self.update_turn(fighter, actions=self.encounter.turn(fighter).actions + 1)

    def log_roll(self, enemy: Enemy, record: Record, roll_id: str = "") -> None:
        self.cause(EnemyRolled(enemy.name, record, self.encounter.hides_rolls_of(enemy), roll_id))

    def log_own_roll(self, character_id: str, record: Record) -> str:
        """Logs a character's roll, and gives its id."""
        roll_id = self.new_id()
        self.cause(CharacterRolled(character_id, record, roll_id))
        self.spend_what_it_drew_on(character_id, record)
        return roll_id

    def spend_what_it_drew_on(self, character_id: str, record: Record) -> None:
        for action in used_up_by(record, self.party[character_id].character):
            self.act(character_id, action)

    def act(self, character_id: str, action: Action) -> Change[Character]:
        """Takes an action on a character's sheet. It must roll no dice, since the ledger's writer decides it again."""
        self.party[character_id], change = granted(_take(self.party[character_id], action, _no_dice))
        self.cause(CharacterActed(character_id, action))
        return change

    def cause(self, consequence: Consequence) -> None:
        self.consequences.append(consequence)


def _take(sheet: Sheet, action: Action, dice: Dice) -> tuple[Sheet, Change[Character]] | Refusal:
    change = action.decide(sheet.character, Table(Book(sheet.rules), dice, in_campaign=True, tracked=lambda: True))
    if isinstance(change, Refusal):
        return change
    return Sheet(EMBERWATCH.apply(sheet.character, change), sheet.rules), change


def _no_dice(sides: int) -> NoReturn:
    raise TypeError("An order rolls its dice first, and hands the character an action that holds the result.")
