"""An enemy or a summoned ally in a fight, and its rolls."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.aliases import renamed_argument
from rules.emberwatch.combat.acting import check_conscious
from rules.emberwatch.combat.conditions import AGAINST_THE_MIND, Condition, immobilized
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.hits import Hit
from rules.emberwatch.combat.landings import Landing
from rules.emberwatch.combat.stat_blocks import EnemyAttack, StatBlock
from rules.emberwatch.combat.wounds import Wounds
from rules.emberwatch.combat.zones import Zone
from rules.emberwatch.definitions import PLAY
from rules.emberwatch.dice.circumstances import Advantage, ToggleKeys, in_circumstances, makeup, toggles_of
from rules.emberwatch.dice.pools import Attempt, Faces, Series, roll_or_read
from rules.emberwatch.dice.records import Kind, Record
from rules.emberwatch.figures import Figure, Recipe
from rules.emberwatch.magic.spell_effects import SentSpell
from rules.emberwatch.modifiers import Bonus
from rules.frozen import frozen
from rules.values import Dice, Line, Refusal, Value, Whole

UNSEEN = "something unseen"

Group = Annotated[Whole, Field(ge=1, le=2)]
Shown = Literal["hidden", "name", "health", "all"]
SHOWN: Mapping[Shown, str] = frozen(
    {"hidden": "Nothing", "name": "Its name", "health": "How hurt", "all": "Its figures"}
)


class RollOptions(Value):
    """The Advantage and toggles of an enemy's roll, and the `faces` if real dice were rolled."""

    advantage: Advantage = 0
    toggles: ToggleKeys = ()
    faces: Faces = ()


class Incoming(Value):
    """A hit, a spell or both, waiting on an enemy."""

    id: str
    hit: Hit | None = None
    # The spell that was sent. Stored data and the API have it under this name.
    working: SentSpell | None = None
    # The id of the logged roll that it came from, if any.
    roll: str = ""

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
    """An enemy or a summoned ally in a fight. It has its own copy of its stat block, which no later edit changes."""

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
    # For an ally that a cast Summon brought: the id of that roll. It leaves when the spell ends.
    spell: str | None = None
    # What the latest rolls in `struck_by` did to the enemy, so that one can be taken back.
    landings: tuple[Landing, ...] = ()
    # The id of the enemy's last target, and whether that fighter was already down when chosen.
    target: str = ""
    finishing: bool = False
    # The index, in the stat block, of the enemy's last attack.
    last_attack: int = 0
    zones: tuple[Zone, ...] = ()

    @property
    def active_zones(self) -> list[Zone]:
        return [zone for zone in self.zones if not zone.dispelled_by]

    def with_zone(self, changed: Zone) -> "Enemy":
        return self.but(zones=tuple(changed if zone.id == changed.id else zone for zone in self.zones))

    @property
    def creature(self) -> Creature:
        block = self.block
        body = {"immunities": block.immunities, "wounds": self.wounds, "conditions": self.conditions}
        return Creature.of(self.name, block.hp, block.soak, block.speed, block.resistances, **body)

    def left_as(self, creature: Creature) -> "Enemy":
        """Return a copy of this enemy with the creature's wounds and Conditions."""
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
        return 0 if check_conscious(self.creature) else immobilized(figure.at_least(0), self.conditions).total

    def source_of(self, attack: EnemyAttack) -> str:
        """Name an attack's source for its target, without giving away a hidden enemy."""
        return UNSEEN if self.shown == "hidden" else f"{self.name}’s {attack.name}"

    def recipe(self, attack: EnemyAttack | None = None) -> Recipe:
        """Build the Recipe for an attack, or for the default pool, with the enemy's Conditions applied."""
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

    @renamed_argument("throwing", "options")
    def attacking(self, attack: EnemyAttack, options: RollOptions, dice: Dice) -> Record | Refusal:
        """Rolls one of the enemy's attacks."""
        if attack.does != "damage":
            return _rolled(self.recipe(attack), "free", attack.name, options, dice)
        record = _rolled(self.recipe(attack), "attack", attack.name, options, dice)
        return (
            record if isinstance(record, Refusal) else record.but(damage_type=attack.damage_type, ranged=attack.ranged)
        )

    @renamed_argument("throwing", "options")
    def checking(
        self, kind: Kind, label: str, options: RollOptions, dice: Dice, to_beat: int | None = None
    ) -> Record | Refusal:
        """Rolls the enemy's default pool for a check. With `to_beat`, it must match that total."""
        return _rolled(self.recipe(), kind, label, options, dice, to_beat)

    @renamed_argument("throwing", "options")
    def resisting(self, what: str, to_beat: int, options: RollOptions, dice: Dice, *, mental: bool) -> Record | Refusal:
        """Rolls the enemy's default pool as the defender in a contest."""
        recipe = self.recipe()
        own = [key for key, toggle in toggles_of(recipe).items() if mental and toggle.when == AGAINST_THE_MIND]
        options = options.but(toggles=(*options.toggles, *own))
        return _rolled(recipe, "skill", f"Resisting {what}", options, dice, to_beat)


def _rolled(
    recipe: Recipe, kind: Kind, label: str, options: RollOptions, dice: Dice, to_beat: int | None = None
) -> Record | Refusal:
    final = in_circumstances(recipe, options.toggles, options.advantage)
    if isinstance(final, Refusal):
        return final
    rolled = roll_or_read(final.pool, options.faces, dice)
    if isinstance(rolled, Refusal):
        return rolled
    series = Series().then(Attempt(rolled=rolled, opposing=to_beat, defending=to_beat is not None))
    record = Record(kind=kind, label=label, makeup=makeup(final, final.pool), series=series, typed=bool(options.faces))
    return record.but(advantage=options.advantage)
