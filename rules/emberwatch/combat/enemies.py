"""The stat blocks that a GM writes, and the enemies and summoned allies made from them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.combat.conditions import AGAINST_THE_MIND, Condition, immobilized
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.hits import Hit
from rules.emberwatch.combat.wounds import Boxes, Wounds
from rules.emberwatch.definitions import DAMAGE_TYPES, PLAY, DamageTypeKey
from rules.emberwatch.dice.circumstances import Advantage, ToggleKeys, in_circumstances, makeup, toggles_of
from rules.emberwatch.dice.pools import Attempt, Faces, Keep, Pool, PoolSize, Series, roll_or_read
from rules.emberwatch.dice.records import Kind, Record
from rules.emberwatch.figures import Figure, Recipe
from rules.emberwatch.magic.spell_effects import SentSpell
from rules.emberwatch.modifiers import Bonus
from rules.values import Dice, Line, Name, Prose, Refusal, Value, Whole

MAX_ATTACKS = 8
UNSEEN = "something unseen"

Group = Annotated[Whole, Field(ge=1, le=2)]
Shown = Literal["hidden", "name", "health", "all"]
SHOWN: Mapping[Shown, str] = {"hidden": "Nothing", "name": "Its name", "health": "How hurt", "all": "Its figures"}


class EnemyAttack(Value):
    name: Name
    dice: PoolSize
    keep: Keep = 3
    damage_type: DamageTypeKey = "physical"
    ranged: bool = False
    savage: bool = False

    @property
    def text(self) -> str:
        pool = Pool(dice=self.dice, keep=self.keep, savage=self.savage)
        return f"{pool} {DAMAGE_TYPES[self.damage_type].name}" + ", ranged" * self.ranged


class StatBlock(Value):
    name: Name
    hp: Annotated[Whole, Field(ge=1, le=9999)]
    soak: Boxes = 0
    speed: Annotated[Whole, Field(ge=0, le=999)] = 30
    # The default pool: for initiative, contests and any other check.
    dice: PoolSize = 4
    keep: Keep = 3
    resistances: dict[DamageTypeKey, Annotated[Whole, Field(ge=-30, le=99)]] = {}
    immunities: Annotated[tuple[DamageTypeKey, ...], Field(max_length=len(DAMAGE_TYPES))] = ()
    attacks: Annotated[tuple[EnemyAttack, ...], Field(max_length=MAX_ATTACKS)] = ()
    # For the GM alone, whatever else is shown.
    notes: Prose = ""

    @property
    def defences(self) -> list[str]:
        resisted = (f"{DAMAGE_TYPES[key].name} {points:+}" for key, points in self.resistances.items() if points)
        return [
            *(text.replace("-", "−") for text in resisted),
            *(f"Immune to {DAMAGE_TYPES[key].name}" for key in self.immunities),
        ]


class Throwing(Value):
    """The circumstances of an enemy's roll. With `faces`, real dice were rolled."""

    advantage: Advantage = 0
    toggles: ToggleKeys = ()
    faces: Faces = ()


class Incoming(Value):
    """A hit, a spell or both, waiting on an enemy."""

    id: str
    hit: Hit | None = None
    working: SentSpell | None = None

    @property
    def text(self) -> str:
        if self.working is None:
            return self.hit.text if self.hit else ""
        return (
            f"{self.hit.text}, with {self.working.text}"
            if self.hit
            else f"{self.working.text} from {self.working.source}"
        )


class Enemy(Value):
    """It carries its own copy of its stat block, so that a later edit does not change a fight."""

    id: str
    name: Line
    block: StatBlock
    group: Group = 1
    shown: Shown = "health"
    # The character who summoned it. It is then an ally, which acts with them and which their player may run.
    summoner: str | None = None
    wounds: Wounds = Wounds()
    conditions: tuple[Condition, ...] = ()
    incoming: tuple[Incoming, ...] = ()
    # The latest logged rolls that were sent to it, so that none lands twice.
    struck_by: tuple[str, ...] = ()

    @property
    def creature(self) -> Creature:
        block = self.block
        body = {"immunities": block.immunities, "wounds": self.wounds, "conditions": self.conditions}
        return Creature.of(self.name, block.hp, block.soak, block.speed, block.resistances, **body)

    def left_as(self, creature: Creature) -> "Enemy":
        return self.but(wounds=creature.wounds, conditions=creature.conditions)

    @property
    def up(self) -> bool:
        return self.creature.status == "up"

    @property
    def health(self) -> str:
        hp = self.creature.hp
        if not self.up:
            return "Dead" if self.wounds.dead else "Down"
        if hp.current == hp.maximum.total:
            return "Unhurt"
        return "Hurt" if 2 * hp.current > hp.maximum.total else "Badly hurt"

    @property
    def actions(self) -> int:
        figure = Figure.of("Each turn", PLAY.actions).with_bonuses(self.creature.from_conditions("actions"))
        return immobilized(figure.at_least(0), self.conditions).total

    def source_of(self, attack: EnemyAttack) -> str:
        """As its target is told."""
        return UNSEEN if self.shown == "hidden" else f"{self.name}’s {attack.name}"

    def recipe(self, attack: EnemyAttack | None = None) -> Recipe:
        """An attack's pool or the default one, as its Conditions leave it."""
        pool = attack or self.block
        dice = Figure.of(attack.name if attack else "Default pool", pool.dice)
        bonuses = self.creature.from_conditions("attack_dice" if attack else "skill_dice")
        # One pool stands for every skill, so a bonus to a single skill is the GM's to switch on.
        offered = (
            Bonus(bonus.source, bonus.modifier.but(when=f"a roll of {bonus.modifier.target.title()}"))
            if bonus.modifier.target
            else bonus
            for bonus in bonuses
        )
        return Recipe(dice, Figure.of("Keep", pool.keep), savage=bool(attack and attack.savage)).offered(offered)

    def attacking(self, attack: EnemyAttack, throwing: Throwing, dice: Dice) -> Record | Refusal:
        record = _rolled(self.recipe(attack), "attack", attack.name, throwing, dice)
        return (
            record if isinstance(record, Refusal) else record.but(damage_type=attack.damage_type, ranged=attack.ranged)
        )

    def checking(self, kind: Kind, label: str, throwing: Throwing, dice: Dice) -> Record | Refusal:
        return _rolled(self.recipe(), kind, label, throwing, dice)

    def resisting(self, what: str, to_beat: int, throwing: Throwing, dice: Dice, *, mental: bool) -> Record | Refusal:
        recipe = self.recipe()
        own = [key for key, toggle in toggles_of(recipe).items() if mental and toggle.when == AGAINST_THE_MIND]
        throwing = throwing.but(toggles=(*throwing.toggles, *own))
        return _rolled(recipe, "skill", f"Resisting {what}", throwing, dice, to_beat)


def _rolled(
    recipe: Recipe, kind: Kind, label: str, throwing: Throwing, dice: Dice, to_beat: int | None = None
) -> Record | Refusal:
    final = in_circumstances(recipe, throwing.toggles, throwing.advantage)
    if isinstance(final, Refusal):
        return final
    rolled = roll_or_read(final.pool, throwing.faces, dice)
    if isinstance(rolled, Refusal):
        return rolled
    series = Series().then(Attempt(rolled=rolled, opposing=to_beat, defending=to_beat is not None))
    return Record(kind=kind, label=label, makeup=makeup(final, final.pool), series=series, typed=bool(throwing.faces))
