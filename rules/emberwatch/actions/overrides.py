"""Figures that the GM sets outside the rules. Each needs a reason, which the ledger shows."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import KEEP_TARGETS, MAX_XP, Character, KeepTarget
from rules.emberwatch.combat import vitals
from rules.emberwatch.definitions import GROWTH, INSTINCTS, SIZES, SKILLS, InstinctKey, SizeKey, SkillKey
from rules.emberwatch.table import Table
from rules.values import Name, Refusal, Value, Whole

# The highest figure that a GM may set: past the book's limits, but within what the odds can count.
HIGHEST = 10
Setting = Annotated[Whole, Field(ge=0, le=HIGHEST)]
XpDelta = Annotated[Whole, Field(ge=-10_000, le=10_000)]


class Overridden(Change):
    kind = "gm"
    reason: Name

    @property
    def what(self) -> str:
        raise NotImplementedError

    @property
    def label(self) -> str:
        return f"{self.what}: {self.reason}"


class Override(Action):
    who = "gm"
    reason: Name

    def ruling(self, character: Character, table: Table) -> Overridden | Refusal:
        raise NotImplementedError

    def decide(self, character: Character, table: Table) -> Overridden | Refusal:
        ruling = self.ruling(character, table)
        if isinstance(ruling, Overridden) and ruling.apply(character) == character:
            return Refusal("unchanged", f"That would leave {character.name} as they are.")
        return ruling

    @property
    def terms(self) -> dict[str, object]:
        return {name: value for name, value in self if name not in ("type", "anyway")}


class _Rank(Value):
    skill: SkillKey
    rank: Setting


class RankSet(_Rank, Overridden):
    type: Literal["rank_set"] = "rank_set"

    @property
    def what(self) -> str:
        return f"{SKILLS[self.skill].name} set to Rank {self.rank}"

    def apply(self, character: Character) -> Character:
        return character.but(ranks=character.ranks | {self.skill: self.rank})


class SetRank(_Rank, Override):
    type: Literal["set_rank"] = "set_rank"

    def ruling(self, character: Character, table: Table) -> RankSet:
        return RankSet.model_validate(self.terms)


class _Keep(Value):
    target: KeepTarget
    keep: Annotated[Whole, Field(ge=1, le=HIGHEST)]


class KeepSet(_Keep, Overridden):
    type: Literal["keep_set"] = "keep_set"

    @property
    def what(self) -> str:
        return f"{KEEP_TARGETS[self.target]} set to Keep {self.keep}"

    def apply(self, character: Character) -> Character:
        keeps = character.keeps | {self.target: self.keep}
        return character.but(keeps={target: keep for target, keep in keeps.items() if keep != GROWTH.base_keep})


class SetKeep(_Keep, Override):
    type: Literal["set_keep"] = "set_keep"

    def ruling(self, character: Character, table: Table) -> KeepSet:
        return KeepSet.model_validate(self.terms)


class _Instinct(Value):
    instinct: InstinctKey
    value: Setting


class InstinctSet(_Instinct, Overridden):
    type: Literal["instinct_set"] = "instinct_set"

    @property
    def what(self) -> str:
        return f"{INSTINCTS[self.instinct].name} set to {self.value}"

    def apply(self, character: Character) -> Character:
        return character.but(instincts=character.instincts | {self.instinct: self.value})


class SetInstinct(_Instinct, Override):
    type: Literal["set_instinct"] = "set_instinct"

    def ruling(self, character: Character, table: Table) -> InstinctSet:
        return InstinctSet.model_validate(self.terms)


class _Xp(Value):
    # Earned XP moves the level, and unspent XP is what can be spent.
    earned: XpDelta = 0
    unspent: XpDelta = 0


class XpAdjusted(_Xp, Overridden):
    type: Literal["xp_adjusted"] = "xp_adjusted"

    @property
    def what(self) -> str:
        moves = {"earned XP": self.earned, "XP to spend": self.unspent}
        return "Changed " + " and ".join(f"{name} by {amount:+}" for name, amount in moves.items() if amount)

    def stands(self, character: Character) -> bool:
        """Whether both XP totals stay in range.

        Unlike other overrides, an undo can invalidate this one: XP that was never there cannot be taken away.
        """
        moves = ((character.xp_earned, self.earned), (character.xp_unspent, self.unspent))
        return all(total + move <= MAX_XP and (move >= 0 or total + move >= 0) for total, move in moves)

    def apply(self, character: Character) -> Character:
        earned, unspent = character.xp_earned + self.earned, character.xp_unspent + self.unspent
        return character.but(xp_earned=earned, xp_unspent=unspent)


class AdjustXp(_Xp, Override):
    type: Literal["adjust_xp"] = "adjust_xp"

    def ruling(self, character: Character, table: Table) -> XpAdjusted | Refusal:
        adjusted = XpAdjusted.model_validate(self.terms)
        has = f"{character.name} has earned {character.xp_earned} XP and has {character.xp_unspent} to spend"
        return (
            adjusted
            if adjusted.stands(character)
            else Refusal("xp_limit", f"{has}. Both must stay from 0 to {MAX_XP:,}.")
        )


class _Body(Value):
    species: Name | None = None
    size: SizeKey | None = None


class BodySet(_Body, Overridden):
    type: Literal["body_set"] = "body_set"

    @property
    def what(self) -> str:
        return "Became " + " ".join(filter(None, (self.size and SIZES[self.size].name, self.species)))

    def apply(self, character: Character) -> Character:
        if self.size and self.size != character.size:
            character = character.but(size=self.size, size_approved=True)
        return character.but(species=self.species or character.species)


class SetBody(_Body, Override):
    type: Literal["set_body"] = "set_body"

    def ruling(self, character: Character, table: Table) -> BodySet:
        return BodySet.model_validate(self.terms)


class Revived(Overridden):
    type: Literal["revived"] = "revived"

    @property
    def what(self) -> str:
        return "Brought back to life with 1 HP"

    def apply(self, character: Character) -> Character:
        if not character.wounds.dead:
            return character
        damage = max(0, vitals.hp(character).maximum.total - 1)
        return character.but(wounds=character.wounds.but(dead=False, stable=False, damage=damage))


class Revive(Override):
    type: Literal["revive"] = "revive"

    def ruling(self, character: Character, table: Table) -> Revived | Refusal:
        return (
            Revived(reason=self.reason)
            if character.wounds.dead
            else Refusal("not_dead", f"{character.name} is not dead.")
        )
