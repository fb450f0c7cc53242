"""A character's roll in a Contested Resistance."""

from rules.emberwatch.combat.conditions import AGAINST_THE_MIND
from rules.emberwatch.definitions import InstinctKey, SkillKey
from rules.emberwatch.dice.circumstances import Advantage, ToggleKeys, toggles_of
from rules.emberwatch.dice.pools import Faces
from rules.emberwatch.dice.records import Record
from rules.emberwatch.dice.roll_plans import Prepared, RollPlan, basis_of, prepare
from rules.emberwatch.dice.rolling import make_roll
from rules.emberwatch.sheet import Sheet
from rules.values import Dice, Refusal, Value


def usual_skill(*, mental: bool, held: bool = False) -> str:
    """Return the default skill for resisting a Condition or, with `held`, a hold or a push."""
    return "willpower" if mental else "might" if held else "fortitude"


class Resistance(Value):
    """How a character resists: the skill and Instinct agreed with the GM. With `faces`, real dice were rolled."""

    skill: SkillKey
    instinct: InstinctKey
    advantage: Advantage = 0
    toggles: ToggleKeys = ()
    faces: Faces = ()

    def prepared(self, sheet: Sheet, against: str, to_beat: int, *, mental: bool) -> Prepared | Refusal:
        plan = RollPlan(
            label=f"Resisting {against}"[:200],
            skill=self.skill,
            instinct=self.instinct,
            advantage=self.advantage,
            opposing_total=to_beat,
            defending=True,
        )
        basis = basis_of(sheet, plan)
        if isinstance(basis, Refusal):
            return basis
        # Inspired and Shaken count by themselves against a Condition of the mind.
        own = [key for key, toggle in toggles_of(basis.recipe).items() if mental and toggle.when == AGAINST_THE_MIND]
        return prepare(sheet, plan.but(toggles=(*self.toggles, *own)))

    def rolled(self, sheet: Sheet, against: str, to_beat: int, dice: Dice, *, mental: bool) -> Record | Refusal:
        prepared = self.prepared(sheet, against, to_beat, mental=mental)
        # Without its plan the log cannot offer to roll it again, which would change nothing on the sheet.
        record = prepared if isinstance(prepared, Refusal) else make_roll(prepared, self.faces, dice)
        return record if isinstance(record, Refusal) else record.but(plan=None)
