"""The encounter as one member may see it. Pages and the API both show this, so a secret is kept in one place."""

from collections import Counter

from characters.access import Seat
from characters.models import Prompt
from encounters.scene import Scene
from encounters.strikes import usual_answer
from encounters.strip import reminders_of
from play import hits
from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.creatures import Creature, Status
from rules.emberwatch.combat.encounters import PHASE_NAMES, Hero, Phase, PhaseKey, Stage
from rules.emberwatch.combat.enemies import Enemy, EnemyAttack, Incoming, Shown, StatBlock
from rules.emberwatch.combat.reminders import Allowance, Reminders
from rules.emberwatch.definitions import PLAY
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
    """With the usual answer to it."""

    boxes: int
    willing: bool


class Controls(Value):
    """For whoever runs an enemy."""

    shown: Shown
    actions: Allowance
    reactions: Allowance
    incoming: list[Awaited]
    # Of each attack, as its Conditions leave it.
    attack_pools: list[str]


class Fighter(Value):
    """What this member may not know is null."""

    id: str
    name: str
    acted: bool
    may_act: bool
    body: FighterBody | None
    conditions: tuple[Condition, ...]


class HeroLine(Fighter):
    initiative: int | None
    reminders: Reminders | None
    hits_waiting: int

    @property
    def left(self) -> Reminders | None:
        return self.reminders


class EnemyLine(Fighter):
    group: int
    summoner: str | None
    up: bool
    health: str | None
    block: StatBlock | None
    controls: Controls | None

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
    # An enemy group's.
    initiative: int | None
    fighters: list[str]


class Board(Value):
    stage: Stage = "setup"
    round: int = 0
    pairing: Pairing | None = None
    phases: list[PhaseLine] = []
    heroes: list[HeroLine] = []
    enemies: list[EnemyLine] = []
    # Each enemy group's initiative.
    groups: dict[int, int] = {}


def _body(creature: Creature) -> FighterBody:
    hp, soak = creature.hp, creature.soak
    return FighterBody(
        hp=hp.current,
        max_hp=hp.maximum.total,
        soak=soak.current,
        max_soak=soak.maximum.total,
        speed=creature.speed.total,
        status=creature.status,
        defending=creature.wounds.defending,
    )


def _hero(scene: Scene, hero: Hero, seat: Seat, hits_waiting: int) -> HeroLine:
    state, reminded = scene.state, scene.state.stage == "running" and seat.may_act
    return HeroLine(
        id=hero.id,
        name=seat.state.name,
        acted=state.turn(hero.id).ended,
        may_act=seat.may_act,
        body=_body(seat.sheet.creature) if seat.may_see else None,
        conditions=seat.state.conditions if seat.may_see else (),
        initiative=hero.initiative,
        reminders=reminders_of(seat, state, scene.recent_rolls[hero.id], scene.fight.round_began) if reminded else None,
        hits_waiting=hits_waiting if seat.may_act else 0,
    )


def _controls(scene: Scene, enemy: Enemy) -> Controls:
    turn = scene.state.turn(enemy.id)
    answers = ((each, usual_answer(enemy, each)) for each in enemy.incoming)
    return Controls(
        shown=enemy.shown,
        attack_pools=[str(enemy.recipe(attack).pool) for attack in enemy.block.attacks],
        actions=Allowance(used=turn.actions + enemy.wounds.defending, most=enemy.actions),
        reactions=Allowance(used=turn.reactions + enemy.wounds.dodged, most=PLAY.reactions),
        incoming=[Awaited(**dict(each), boxes=answer.boxes, willing=answer.willing) for each, answer in answers],
    )


def enemy_line(scene: Scene, enemy: Enemy) -> EnemyLine:
    runs, is_gm = scene.runs(enemy), scene.member.is_gm
    known = runs or enemy.shown == "all"
    # The GM may have renamed it to hide what it is.
    block = enemy.block if is_gm else enemy.block.but(name=enemy.name, notes="")
    return EnemyLine(
        id=enemy.id,
        name=enemy.name,
        acted=scene.state.turn(enemy.id).ended,
        may_act=runs,
        body=_body(enemy.creature) if known else None,
        conditions=enemy.conditions if runs else tuple(each.but(source="", to_beat=None) for each in enemy.conditions),
        group=enemy.group,
        summoner=enemy.summoner,
        up=enemy.up,
        health=enemy.health if known or enemy.shown == "health" else None,
        block=block if known else None,
        controls=_controls(scene, enemy) if runs else None,
    )


def board_of(scene: Scene) -> Board:
    state = scene.state
    if state.stage == "setup" and not scene.member.is_gm:
        return Board()
    waiting = Prompt.objects.filter(character__in=list(scene.seats), kind__in=(hits.WAITING, hits.ROLLED))
    hit_counts = Counter(waiting.values_list("character", flat=True))
    enemies = [enemy_line(scene, enemy) for enemy in state.enemies if scene.sees(enemy)]
    seen = {*scene.seats, *(enemy.id for enemy in enemies)}
    groups = {each.group for each in enemies if not each.summoner}
    totals = {group: total for group, total in state.groups.items() if group in groups}
    current = state.phase

    def line(phase: Phase) -> PhaseLine:
        fighters, total = [each for each in phase.fighters if each in seen], totals.get(phase.group or 0)
        # "Second" would tell of a first group that is hidden.
        name = PHASE_NAMES["enemies"] if phase.group and len(groups) < 2 else phase.name
        return PhaseLine(key=phase.key, name=name, current=phase == current, initiative=total, fighters=fighters)

    phases = [line(phase) for phase in state.phases] if state.stage == "running" else []
    return Board(
        stage=state.stage,
        round=state.round,
        pairing=state.pairing,
        phases=[phase for phase in phases if phase.fighters or phase.current],
        heroes=[_hero(scene, hero, scene.seats[hero.id], hit_counts[hero.id]) for hero in state.heroes],
        enemies=enemies,
        groups=totals,
    )
