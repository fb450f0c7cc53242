"""What a rank or a Keep would do to a character's odds, and which is the better buy."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from rules.emberwatch.actions.purchases import KeepRaised, Purchase, RaiseKeep, RaiseSkill, SkillRaised
from rules.emberwatch.character import KEEP_TARGETS, Character
from rules.emberwatch.definitions import CORE_SKILLS, GROWTH, INSTINCTS, MAGIC_SKILLS, MARTIAL_SKILLS, SKILLS
from rules.emberwatch.dice.odds import odds, percent
from rules.emberwatch.dice.pools import DIFFICULTIES, Pool
from rules.emberwatch.figures import Recipe
from rules.emberwatch.modifiers import Bonus
from rules.emberwatch.sheet import Attack, Sheet, core_line
from rules.emberwatch.wealth.items import ITEMS, CarriedItem
from rules.values import Refusal

STANDARD = DIFFICULTIES["Standard"]
# A smaller gain at Standard says little, so the Difficulty that gains most is named instead.
TELLING_GAIN = Fraction(2, 100)
# A rank and a Keep.
Training = tuple[int, int]


def difficulty_name(difficulty: int) -> str:
    return next((name for name, target in DIFFICULTIES.items() if target == difficulty), f"Difficulty {difficulty}")


def strongest_instinct(character: Character) -> str:
    return max(INSTINCTS, key=character.instincts.__getitem__)


def strongest_magic(character: Character) -> str:
    return max(MAGIC_SKILLS, key=character.ranks.__getitem__)


@dataclass(frozen=True)
class Gain:
    step: str
    price: int
    # What the roll is made with, in words, such as "with the Dagger".
    setting: str
    before: Pool
    after: Pool
    # None for an attack, which is judged by its damage.
    difficulty: int | None
    # Why it cannot be bought yet, if it is shown only for comparison.
    locked: str = ""

    def chance_gained(self, difficulty: int) -> Fraction:
        return odds(self.after).at_least(difficulty) - odds(self.before).at_least(difficulty)

    @cached_property
    def chance_per_xp(self) -> float:
        return float(self.chance_gained(self.difficulty)) / self.price if self.difficulty else 0

    @cached_property
    def effect(self) -> str:
        before, after = odds(self.before), odds(self.after)
        if self.difficulty is not None and self.chance_gained(self.difficulty):
            chances = f"{percent(before.at_least(self.difficulty))} to {percent(after.at_least(self.difficulty))}"
            return f"{self.setting}, {difficulty_name(self.difficulty)} goes from {chances}"
        if before.mean == after.mean:
            return f"{self.setting}, the odds stay as they are"
        average = "average damage" if self.difficulty is None else "the average"
        return f"{self.setting}, {average} goes from {float(before.mean):.1f} to {float(after.mean):.1f}"

    @cached_property
    def brief(self) -> str:
        """The effect in a few words, such as "Standard 31% → 42%"."""
        before, after = odds(self.before), odds(self.after)
        if self.difficulty is not None and self.chance_gained(self.difficulty):
            chances = f"{percent(before.at_least(self.difficulty))} → {percent(after.at_least(self.difficulty))}"
            return f"{difficulty_name(self.difficulty)} {chances}"
        return (
            f"{'damage' if self.difficulty is None else 'average'} {float(before.mean):.1f} → {float(after.mean):.1f}"
        )

    @property
    def sentence(self) -> str:
        return f"{self.step} for {self.price} XP: {self.effect}"

    def at_telling_difficulty(self) -> "Gain":
        if self.difficulty is None or self.chance_gained(STANDARD) >= TELLING_GAIN:
            return self
        return replace(self, difficulty=max(DIFFICULTIES.values(), key=self.chance_gained))


@cache
def _cheapest_weapon(skill: str) -> CarriedItem:
    # No weapon has Thrown as its own skill: that one goes by the tag.
    suited = (item for item in ITEMS.values() if skill in (item.skill, *item.tags))
    return CarriedItem(id=0, item=min(suited, key=lambda item: item.cost))


def _best_attack(sheet: Sheet, skill: str) -> Attack:
    """Return the best attack with a skill or, if no such weapon is carried, one with the book's cheapest."""
    usable = [attack for attack in sheet.attacks if attack.skill.key == skill]
    if not usable:
        return sheet.attack(skill, _cheapest_weapon(skill))
    return max(usable, key=lambda attack: odds(attack.recipe.pool).mean)


@lru_cache(maxsize=4096)
def _weighed(step: str, price: int, setting: str, before: Recipe, after: Recipe, difficulty: int | None) -> Gain:
    """Build a Gain from two recipes.

    It is cached, as a page of offers has fifty gains and a purchase alters few of them.
    """
    return Gain(step, price, setting, before.pool, after.pool, difficulty).at_telling_difficulty()


@lru_cache(maxsize=4096)
def _core_gain(
    step: str, price: int, skill: str, before: Training, after: Training, instinct: str, score: int, *bonuses: Bonus
) -> Gain:
    """Build the Gain for a Core skill.

    Most gains on a page are of this kind. It takes plain numbers, so that a cache hit builds no pool.
    """
    name = INSTINCTS[instinct].name
    recipes = (core_line(skill, *training, *bonuses).recipe for training in (before, after))
    now, then = (recipe.plus_dice(name, score) for recipe in recipes if recipe)
    return _weighed(step, price, f"with {name} {score}", now, then, STANDARD)


def _gain(sheet: Sheet, purchase: SkillRaised | KeepRaised, step: str, skill: str, effect: str, instinct: str) -> Gain:
    character = sheet.character
    if skill in CORE_SKILLS:
        rank, keep = now = character.ranks[skill], character.keep(skill)
        then = (purchase.rank, keep) if isinstance(purchase, SkillRaised) else (rank, purchase.keep)
        instinct = instinct or strongest_instinct(character)
        score = character.instincts[instinct]
        return _core_gain(step, purchase.price, skill, now, then, instinct, score, *sheet.skill_bonuses(skill))
    retrained = sheet.retrained(purchase.given_to(character))
    if skill in MARTIAL_SKILLS:
        best = _best_attack(sheet, skill)
        setting = f"with the {best.name}" if best.carried else "unarmed"
        return _weighed(step, purchase.price, setting, best.recipe, retrained.attack(skill, best.carried).recipe, None)
    effect = effect or max(sheet.effect_keeps, key=character.keep, default="effect:blast")
    before, after = (each.control(skill, [effect]) for each in (sheet, retrained))
    setting = f"on {SKILLS[skill].name} Control of {KEEP_TARGETS[effect]}"
    return _weighed(step, purchase.price, setting, before, after, STANDARD)


def rank_gain(sheet: Sheet, skill: str, *, instinct: str = "", effect: str = "") -> Gain | Refusal:
    """Work out what the next rank in a skill would gain.

    By default it is with the strongest Instinct, the best weapon, or the Effect with the highest Keep.
    """
    bought = RaiseSkill(skill=skill).quote(sheet.character)
    if isinstance(bought, Refusal):
        return bought
    return _gain(sheet, bought, _rank_step(skill, bought.rank), skill, effect, instinct)


def _rank_step(skill: str, rank: int) -> str:
    return f"{SKILLS[skill].name} {rank - 1} to {rank}"


def _keep_step(target: str, keep: int) -> str:
    return f"{KEEP_TARGETS[target]} Keep {keep - 1} to {keep}"


def keep_gain(sheet: Sheet, target: str, *, instinct: str = "") -> Gain | Refusal:
    bought = RaiseKeep(target=target).quote(sheet.character)
    if isinstance(bought, Refusal):
        return bought
    skill, effect = (target, "") if target in CORE_SKILLS else (strongest_magic(sheet.character), target)
    return _gain(sheet, bought, _keep_step(target, bought.keep), skill, effect, instinct)


def gain_from(sheet: Sheet, purchase: Purchase | None) -> Gain | None:
    """Work out what a rank or a Keep would gain. A component has no odds."""
    if isinstance(purchase, SkillRaised):
        return _gain(sheet, purchase, _rank_step(purchase.skill, purchase.rank), purchase.skill, "", "")
    gain = keep_gain(sheet, purchase.target) if isinstance(purchase, KeepRaised) else None
    return gain if isinstance(gain, Gain) else None


class Comparison(NamedTuple):
    """A comparison of buying the next rank with buying the next Keep, at one Difficulty."""

    difficulty: int
    rank: Gain | Refusal
    keep: Gain | Refusal

    @property
    def gains(self) -> list[Gain]:
        return [gain for gain in (self.rank, self.keep) if isinstance(gain, Gain)]

    def per_xp(self, gain: Gain) -> Fraction:
        return gain.chance_gained(self.difficulty) / gain.price

    @property
    def better(self) -> Gain | None:
        best = max((gain for gain in self.gains if not gain.locked), key=self.per_xp, default=None)
        return best if best and self.per_xp(best) else None


def _locked_keep(character: Character, target: str, rank: Gain, refusal: Refusal) -> Gain | Refusal:
    """Work out what a Keep that cannot be bought yet, for want of a rank, would do to today's pool."""
    keep = character.keep(target) + 1
    if keep not in GROWTH.keep_prices or rank.before.keep is None:
        return refusal
    step, after = _keep_step(target, keep), rank.before.but(keep=rank.before.keep + 1)
    return replace(rank, step=step, price=GROWTH.keep_prices[keep], after=after, locked=refusal.message)


def rank_against_keep(sheet: Sheet, target: str, *, instinct: str = "", difficulty: int = STANDARD) -> Comparison:
    """Compare the next rank with the next Keep.

    `target` is a Core skill, or an Effect, whose rank is that of the strongest Magic skill.
    """
    skill, effect = (target, "") if target in CORE_SKILLS else (strongest_magic(sheet.character), target)
    both = (rank_gain(sheet, skill, instinct=instinct, effect=effect), keep_gain(sheet, target, instinct=instinct))
    rank, keep = (replace(gain, difficulty=difficulty) if isinstance(gain, Gain) else gain for gain in both)
    if isinstance(rank, Gain) and isinstance(keep, Refusal) and keep.code == "keep_above_rank":
        keep = _locked_keep(sheet.character, target, rank, keep)
    return Comparison(difficulty, rank, keep)
