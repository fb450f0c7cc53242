"""Strikes and powers: their odds, and resolving them."""

from dataclasses import dataclass
from fractions import Fraction

from rules.emberfall.d20 import Check, Roll, Thrown, mean, reasons, signed, throw, total
from rules.emberfall.enemies import Foe
from rules.emberfall.fighting.state import Effect
from rules.emberfall.figures import Figures
from rules.emberfall.powers import Part, Power
from rules.emberfall.scene import Scene
from rules.frozen import frozen

VERDICTS = frozen({"triumph": "a Triumph", "success": "a hit", "failure": "a miss", "mishap": "a Mishap"})
AMBUSH_DIE = 6


@dataclass(frozen=True)
class Footing:
    """The circumstances of one Strike, such as Edge, Burden and cover."""

    edge: bool = False
    burden: bool = False
    distracted: bool = False
    # Our default: cover is Burden on ranged Strikes.
    cover: bool = False


LEVEL_GROUND = Footing()


@dataclass(frozen=True)
class Damage:
    dice: tuple[Thrown, ...]
    bonus: int
    triumph: int

    @property
    def amount(self) -> int:
        return max(1, total(self.dice) + self.bonus + self.triumph)

    @property
    def arithmetic(self) -> str:
        added = [signed(self.bonus)] * bool(self.bonus) + [f"+ {self.triumph} for the Triumph"] * bool(self.triumph)
        return " ".join([str(total(self.dice)), *added]) if added else ""

    @property
    def detail(self) -> str:
        return f" ({self.arithmetic})" if self.arithmetic else ""


def strike_check(figures: Figures, foe: Foe, footing: Footing = LEVEL_GROUND, *, spell: bool = False) -> Check:
    fight = figures.party.fighting
    ranged = spell or figures.weapon.weapon_class == "ranged"
    return Check(
        bonus=figures.spell_strike if spell else figures.strike.total,
        target=foe.guard,
        edges=reasons(
            (footing.edge, "the situation"),
            (figures.effect("edge"), "a spell or skill"),
            (figures.effect("hidden"), "hidden"),
            (fight and fight.effect("mark", foe.id), "marked foe"),
        ),
        burdens=reasons(
            (footing.burden, "the situation"),
            (fight and fight.dark and not figures.has("nightsight"), "darkness"),
            (footing.cover and ranged and not figures.has("keen-shot"), "cover"),
        ),
    )


def resist_check(figures: Figures, foe: Foe) -> Check:
    fight = figures.party.fighting
    burdened = fight and fight.effect("burden", foe.id)
    return Check(foe.enemy.resist, figures.spell_difficulty, burdens=reasons((burdened, "a spell or skill")))


def foe_check(foe: Foe, figures: Figures) -> Check:
    fight = figures.party.fighting
    burdens = reasons(
        (fight and fight.effect("burden", foe.id), "a spell or skill"),
        (figures.effect("defend"), "defending"),
        (figures.effect("disengaged"), "disengaged"),
    )
    return Check(foe.strike, figures.guard.total, burdens=burdens)


def _ambushes(figures: Figures, check: Check, footing: Footing) -> bool:
    return figures.has("ambush") and (check.lean == "edge" or (footing.distracted and figures.party.full_rules))


def _bane(figures: Figures, foe: Foe) -> int:
    return sum(piece.bane for piece in figures.hero.legendary if foe.enemy.is_a(piece.bane_of))


def mean_strike_damage(figures: Figures, foe: Foe, footing: Footing = LEVEL_GROUND) -> Fraction:
    """Return a Strike's average damage per attempt, with misses counted as 0."""
    check, die = strike_check(figures, foe, footing), figures.weapon.die
    on_hit = mean(1, die) + mean(_ambushes(figures, check, footing), AMBUSH_DIE)
    return check.chance * (on_hit + figures.damage_bonus + _bane(figures, foe)) + check.triumph * die


def landing_chance(figures: Figures, part: Part, foe: Foe, footing: Footing = LEVEL_GROUND) -> Fraction:
    if part.kind == "strike":
        return strike_check(figures, foe, footing, spell=True).chance
    return 1 - resist_check(figures, foe).chance if part.kind == "resisted" else Fraction(1)


def _weapon_damage(scene: Scene, figures: Figures, foe: Foe, footing: Footing, roll: Roll) -> Damage:
    thrown = scene.throw(figures.hero.id, 1, figures.weapon.die)
    thrown += scene.throw(figures.hero.id, _ambushes(figures, strike_check(figures, foe, footing), footing), AMBUSH_DIE)
    return Damage(thrown, figures.damage_bonus + _bane(figures, foe), figures.weapon.die * (roll.result == "triumph"))


def strike(scene: Scene, member: int, foe: Foe, footing: Footing) -> None:
    figures = scene[member]
    roll = _attempt(scene, figures, foe, strike_check(figures, foe, footing), figures.weapon.name)
    if roll.succeeded:
        damage = _weapon_damage(scene, figures, foe, footing, roll)
        if scene.party.fighting:
            _wound(scene, member, foe, damage)
        else:
            scene.say(f"It deals {damage.amount} damage{damage.detail}.", damage.dice, "success")


def foe_strikes(scene: Scene, foe: Foe, member: int, picked_by: tuple[Thrown, ...]) -> None:
    check = foe_check(foe, scene[member])
    roll = check.roll(scene.dice)
    scene.fight = scene.fight.without("disengaged", member)
    # The tone is the party's view of it.
    tone = "harm" if roll.succeeded else "failure"
    verb = "picks" if picked_by else "strikes at"
    scene.say(f"{foe.name} {verb} {scene[member].hero.name}: {_verdict(roll, check)}.", picked_by + roll.dice, tone)
    if roll.succeeded:
        thrown = throw(scene.dice, foe.enemy.dice, foe.enemy.die)
        damage = Damage(thrown, foe.bonus, foe.enemy.die * (roll.result == "triumph"))
        scene.hurt(member, damage.amount, foe.enemy.harm, thrown, damage.arithmetic)


def resists(scene: Scene, member: int, foe: Foe, what: str) -> bool:
    roll = resist_check(scene[member], foe).roll(scene.dice)
    verb, tone = ("resists", "failure") if roll.succeeded else ("fails to resist", "success")
    scene.say(f"{foe.name} {verb} {what}: {roll.sum_text}.", roll.dice, tone)
    return roll.succeeded


def unleash(scene: Scene, member: int, power: Power, foe: Foe | None, ally: int, footing: Footing) -> None:
    """Resolve a spell or skill, part by part. Outside a fight, only healing does anything."""
    escaped: set[int] = set()
    for part in power.parts:
        allies = [hero.id for hero in scene.party.living] if part.everyone else [ally]
        if part.kind == "heal":
            for each in allies:
                amount = (part.dice, part.die, part.flat(scene[member].power_stat))
                scene.heal_by_dice(member, each, amount, power.name)
        elif foe and part.at_foes:
            for each_foe in scene.fight.standing:
                aimed_at = (part.everyone or each_foe.id == foe.id) and each_foe.id not in escaped
                if aimed_at and not _lands(scene, member, power, part, each_foe, footing):
                    escaped.add(each_foe.id)
        elif foe:
            for each in [member] if part.kind == "draw" else allies:
                _lay(scene, power, part, each, scene[each].hero.name)


def _lands(scene: Scene, member: int, power: Power, part: Part, foe: Foe, footing: Footing) -> bool:
    figures, extra = scene[member], 0
    if part.kind == "strike":
        roll = _attempt(scene, figures, foe, strike_check(figures, foe, footing, spell=True), power.name)
        if not roll.succeeded:
            return False
        extra = part.die * (roll.result == "triumph" and part.dice > 0)
    elif part.kind != "resisted":
        _lay(scene, power, part, foe.id, foe.name)
        return True
    elif resists(scene, member, foe, power.name):
        return False
    if part.has_amount:
        thrown = scene.throw(member, part.dice, part.die)
        _wound(scene, member, foe, Damage(thrown, part.flat(figures.power_stat) + _bane(figures, foe), extra))
    return True


def _lay(scene: Scene, power: Power, part: Part, on: int, name: str) -> None:
    amount = part.bonus if part.kind == "guard" else 0
    effect = Effect.model_validate(
        {"kind": part.kind, "on": on, "source": power.name, "amount": amount, "rounds": part.rounds}
    )
    scene.fight = scene.fight.with_effect(effect)
    scene.say(f"{power.name} on {name}: {effect.label}.")


def _attempt(scene: Scene, figures: Figures, foe: Foe, check: Check, means: str) -> Roll:
    roll = scene.roll(figures.hero.id, check)
    if figures.effect("hidden"):
        scene.fight = scene.fight.without("hidden", figures.hero.id)
    scene.say(
        f"{figures.hero.name} strikes at {foe.name} with {means}: {_verdict(roll, check)}.", roll.dice, roll.result
    )
    return roll


def _verdict(roll: Roll, check: Check) -> str:
    return f"{roll.sum_text}, {VERDICTS[roll.result]}" + (f" ({check.why})" if check.why else "")


def _wound(scene: Scene, member: int, foe: Foe, damage: Damage) -> None:
    foe = foe.but(vitality=max(0, foe.vitality - damage.amount))
    scene.fight = scene.fight.with_foe(foe)
    falls = "" if foe.standing else " and falls"
    scene.say(f"{foe.name} takes {damage.amount} damage{damage.detail}{falls}.", damage.dice, "success")
    if not foe.standing:
        for item in scene[member].hero.gear:
            if item.legendary and item.legendary.vitality_on_kill:
                scene.heal(member, item.legendary.vitality_on_kill, item.name)
