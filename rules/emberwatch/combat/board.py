"""The board: the fight as one member may see it. `visibility.py` fills it in."""

from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.creatures import Status
from rules.emberwatch.combat.encounters import PhaseKey, Stage
from rules.emberwatch.combat.enemies import Incoming, Shown
from rules.emberwatch.combat.markers import Marker
from rules.emberwatch.combat.reminders import Allowance, Reminders
from rules.emberwatch.combat.stat_blocks import EnemyAttack, StatBlock
from rules.emberwatch.dice.roll_plans import Pairing
from rules.values import Value


class FighterBody(Value):
    hp: int
    max_hp: int
    soak: int
    max_soak: int
    speed: int
    status: Status
    defending: bool


class Awaited(Incoming):
    """A hit or spell that waits on an enemy, with the suggested answer to it."""

    boxes: int
    willing: bool


class Controls(Value):
    """An enemy's Actions, attack pools and waiting hits, for whoever runs it."""

    shown: Shown
    actions: Allowance
    reactions: Allowance
    incoming: list[Awaited]
    # Each attack's pool, as the enemy's Conditions leave it.
    attack_pools: list[str]
    # The id of the enemy's next target, and the ids of every fighter that it could target.
    target: str | None = None
    targets: list[str] = []
    # How many of this round's attacks can be taken back.
    attacks_made: int = 0


class Fighter(Value):
    """A character's or an enemy's line on the board. What this member may not know is null."""

    id: str
    name: str
    acted: bool
    may_act: bool
    body: FighterBody | None
    conditions: tuple[Condition, ...]
    markers: tuple[Marker, ...] = ()
    sprinting: bool = False
    # The Conditional Action that it holds.
    conditional: str = ""


class HeroLine(Fighter):
    initiative: int | None
    reminders: Reminders | None
    hits_waiting: int

    @property
    def left(self) -> Reminders | None:
        return self.reminders


class ZoneLine(Value):
    """A zone's line on the board. Only whoever runs its enemy knows more than its name."""

    id: str
    name: str
    rounds: int | None = None
    potency: int | None = None
    # The ids of the fighters that it has reached this round.
    reached: tuple[str, ...] = ()


class EnemyLine(Fighter):
    group: int
    summoner: str | None
    up: bool
    health: str | None
    block: StatBlock | None
    controls: Controls | None
    zones: list[ZoneLine] = []

    @property
    def left(self) -> Controls | None:
        return self.controls

    @property
    def attack_buttons(self) -> list[tuple[EnemyAttack, str]]:
        return (
            list(zip(self.block.attacks, self.controls.attack_pools, strict=True))
            if self.block and self.controls
            else []
        )


class PhaseLine(Value):
    key: PhaseKey
    name: str
    current: bool
    # Only an enemy group's phase has one.
    initiative: int | None
    fighters: list[str]


class ObjectLine(Value):
    """An object's line on the board. Only the GM knows its figures."""

    id: str
    name: str
    condition: str
    changed_by: str
    hidden: bool
    threshold: int | None
    resistance: int | None


class Board(Value):
    """The fight as one member may see it. With no fight to see, its stage is `setup`."""

    stage: Stage = "setup"
    round: int = 0
    pairing: Pairing | None = None
    phases: list[PhaseLine] = []
    heroes: list[HeroLine] = []
    enemies: list[EnemyLine] = []
    # Each enemy group's initiative.
    groups: dict[int, int] = {}
    objects: list[ObjectLine] = []
