"""What a member can do with a turn. The user's actions and the game's tactics both come down to these."""

from typing import ClassVar, Literal

from rules.emberfall.definitions import DIFFICULTIES, GIFTS, NUMBERS, Id, Key, look_up
from rules.emberfall.enemies import Foe
from rules.emberfall.fighting import blows
from rules.emberfall.fighting.state import Effect
from rules.emberfall.figures import Figures
from rules.emberfall.gear import DRAUGHT, GEAR, TONIC
from rules.emberfall.hero import Hero
from rules.emberfall.party import Party
from rules.emberfall.scene import Scene
from rules.emberfall.story_tests import Trial
from rules.values import Value, refuse

DRAUGHT_HEALS = (2, 6, 2)


class Move(Value):
    # Whether it makes sense only in a fight.
    fight_only: ClassVar[bool] = True

    @property
    def quick(self) -> bool:
        return False

    def allow(self, figures: Figures) -> None:
        """Refuses if this member cannot make the move."""

    def title(self, figures: Figures) -> str:
        raise NotImplementedError

    def make(self, scene: Scene, member: int) -> None:
        raise NotImplementedError


class Aimed(Move):
    # The foe; if left out, the one that the game's tactics would choose.
    target: Id | None = None
    edge: bool = False
    burden: bool = False
    distracted: bool = False
    cover: bool = False

    @property
    def footing(self) -> blows.Footing:
        return blows.Footing(self.edge, self.burden, self.distracted, self.cover)

    def foe(self, party: Party) -> Foe | None:
        if not (fight := party.fighting):
            return None
        if self.target is None:
            return min(fight.standing, key=lambda foe: (not fight.effect("mark", foe.id), foe.vitality), default=None)
        foe = look_up({foe.id: foe for foe in fight.foes}, self.target, "foe")
        return foe if foe.standing else refuse("foe_gone", f"{foe.name} is out of the fight already.")


class Striking(Aimed):
    surge: bool = False

    def allow(self, figures: Figures) -> None:
        self.foe(figures.party)
        if self.surge:
            figures.require_gift("surge")
            if "one shot" in figures.weapon.tags:
                refuse("one_shot", f"The {figures.weapon.name} shoots once a turn, so it cannot Surge.")

    def title(self, figures: Figures) -> str:
        return "Surges" if self.surge else "strikes"

    def make(self, scene: Scene, member: int) -> None:
        if self.surge:
            scene.spend(member, "surge")
        for _ in range(1 + self.surge):
            still_there = any(foe.id == self.target for foe in scene.fight.standing)
            if foe := (self if still_there else Aimed()).foe(scene.party):
                blows.strike(scene, member, foe, self.footing)


def helped(figures: Figures, ally: int | None) -> Hero:
    hero = figures.party.member(ally) if ally else figures.hero
    return hero if hero.alive else refuse("dead", f"{hero.name} is dead, and beyond help.")


class Casting(Aimed):
    fight_only = False
    spell: Key
    # The member that it helps; the caster if left out.
    ally: Id | None = None

    def allow(self, figures: Figures) -> None:
        spell = look_up(figures.party.spells, self.spell, "spell")
        if self.spell not in figures.spells:
            refuse(
                "unknown_spell", figures.spell_barrier(spell) or f"{figures.hero.name} has not learned {spell.name}."
            )
        if figures.energy < spell.energy:
            refuse("energy", f"{spell.name} costs {spell.energy} Energy and {figures.hero.name} has {figures.energy}.")
        self.foe(figures.party)
        helped(figures, self.ally)

    def title(self, figures: Figures) -> str:
        return f"casts {figures.spells[self.spell].name}"

    def make(self, scene: Scene, member: int) -> None:
        figures = scene[member]
        spell = figures.spells[self.spell]
        scene.set(member, energy_spent=figures.hero.condition.energy_spent + spell.energy)
        scene.say(f"{figures.hero.name} casts {spell.name}{f' for {spell.energy} Energy' if spell.energy else ''}.")
        blows.unleash(scene, member, spell, self.foe(scene.party), self.ally or member, self.footing)


class UsingSkill(Aimed):
    skill: Key
    ally: Id | None = None

    def allow(self, figures: Figures) -> None:
        skill = look_up(figures.party.skills, self.skill, "skill")
        if self.skill not in figures.skills:
            refuse("not_theirs", f"Nobody has taught {figures.hero.name} {skill.name}.")
        figures.require_use(self.skill, skill.name)
        self.foe(figures.party)
        helped(figures, self.ally)

    def title(self, figures: Figures) -> str:
        return f"uses {figures.skills[self.skill].name}"

    def make(self, scene: Scene, member: int) -> None:
        scene.spend(member, self.skill)
        skill = scene[member].skills[self.skill]
        scene.say(f"{scene[member].hero.name} uses {skill.name}.")
        blows.unleash(scene, member, skill, self.foe(scene.party), self.ally or member, self.footing)


class UsingKnack(Move):
    fight_only = False
    knack: Literal["rally", "fury", "hide", "disengage", "focus", "repel-the-dead"]

    @property
    def gift(self) -> str:
        return "slip-away" if self.knack in ("hide", "disengage") else self.knack

    @property
    def quick(self) -> bool:
        return self.knack != "repel-the-dead"

    def allow(self, figures: Figures) -> None:
        figures.require_gift(self.gift)
        fight = figures.party.fighting
        if self.knack == "focus":
            if not figures.party.after_breather:
                refuse("no_breather", "Focus follows a breather, so take one first.")
        elif self.knack != "rally" and not fight:
            refuse("no_fight", f"{GIFTS[self.gift].name} is for a fight.")
        if self.knack == "fury" and figures.effect("fury"):
            refuse("already", f"{figures.hero.name} is in a Fury already.")
        if self.knack == "repel-the-dead" and fight and not any(foe.enemy.is_a("undead") for foe in fight.standing):
            refuse("no_undead", "None of these foes is undead.")

    def title(self, figures: Figures) -> str:
        return f"uses {GIFTS[self.gift].name}"

    def make(self, scene: Scene, member: int) -> None:
        figures = scene[member]
        name = figures.hero.name
        if GIFTS[self.gift].uses:
            scene.spend(member, self.gift)
        match self.knack:
            case "rally":
                scene.heal_by_dice(member, member, (1, 10, scene.party.level), "Rally")
            case "focus":
                scene.restore_energy(member, figures.max_energy.total // 2, "Focus")
            case "fury":
                scene.fight = scene.fight.with_effect(Effect(kind="fury", on=member))
                scene.say(f"{name} flies into a Fury.")
            case "disengage":
                scene.fight = scene.fight.with_effect(Effect(kind="disengaged", on=member, rounds=1))
                scene.say(f"{name} disengages.")
            case "hide":
                roll = scene.roll(member, HIDING.check_for(figures))
                if roll.succeeded:
                    scene.fight = scene.fight.with_effect(Effect(kind="hidden", on=member))
                verb = "hides" if roll.succeeded else "fails to hide"
                scene.say(f"{name} {verb}: {roll.sum_text}.", roll.dice, roll.result)
            case "repel-the-dead":
                for foe in scene.fight.standing:
                    if foe.enemy.is_a("undead") and not blows.resists(scene, member, foe, "Repel the Dead"):
                        scene.fight = scene.fight.with_foe(foe.but(fled=True))
                        scene.say(f"{foe.name} flees.", tone="success")


HIDING = Trial(subject="stealth", difficulty=DIFFICULTIES["Standard"])


class Drinking(Move):
    fight_only = False
    item: Literal["healing-draught", "ember-tonic"] = "healing-draught"
    # The member who is helped to drink it, if it is not for oneself.
    ally: Id | None = None

    def allow(self, figures: Figures) -> None:
        if not figures.party.count(self.item):
            refuse("none_left", f"The pack holds no {GEAR[self.item].name}.")
        drinker = helped(figures, self.ally)
        if self.item == TONIC.key and not Figures(figures.party, drinker).casting:
            refuse("no_energy", f"{drinker.name} has no Energy to restore.")

    def title(self, figures: Figures) -> str:
        drinker, drink = helped(figures, self.ally), GEAR[self.item].name
        return f"drinks the {drink}" if drinker.id == figures.hero.id else f"gives {drinker.name} the {drink}"

    def make(self, scene: Scene, member: int) -> None:
        scene.party = scene.party.with_item(scene.party.packed(self.item), -1)
        if self.item == DRAUGHT.key:
            scene.heal_by_dice(member, self.ally or member, DRAUGHT_HEALS, DRAUGHT.name)
        else:
            scene.restore_energy(self.ally or member, NUMBERS.tonic_energy, TONIC.name)


class Defending(Move):
    def title(self, figures: Figures) -> str:
        return "defends"

    def make(self, scene: Scene, member: int) -> None:
        scene.fight = scene.fight.with_effect(Effect(kind="defend", on=member, rounds=1))
        scene.say(f"{scene[member].hero.name} defends, so Strikes at them have Burden this round.")


class Running(Move):
    def allow(self, figures: Figures) -> None:
        if figures.party.fight and not figures.party.fight.escape:
            refuse("cornered", "There is nowhere to run to.")

    def title(self, figures: Figures) -> str:
        return "leads the retreat"

    def make(self, scene: Scene, member: int) -> None:
        scene.fight = scene.fight.but(outcome="fled", effects=())
        scene.say("The party gets away, carrying anyone who is Down.")
