"""Why a guided build's choices suit its role. They are read from the build as it stands, so they outlast edits."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import Place
from rules.emberwatch.creation.roles import DRIVES, ROLES, Role
from rules.emberwatch.definitions import CREATION, INSTINCTS, SKILLS
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.starter import suiting
from rules.words import joined


class Reason(NamedTuple):
    place: Place
    choice: str
    why: str


def reasons(build: Build, sheet: Sheet) -> list[Reason]:
    role = ROLES.get(build.role)
    return [each for each in _reasons(role, build, sheet) if each.choice] if role else []


def _reasons(role: Role, build: Build, sheet: Sheet) -> Iterator[Reason]:
    character = sheet.character
    top = max(INSTINCTS, key=character.instincts.__getitem__)
    why = f"What drives them: {DRIVES[top].lower()}. It adds its dice to rolls made for that reason."
    yield Reason("instincts", f"{INSTINCTS[top].name} {character.instincts[top]}", why)
    skills = [f"{SKILLS[key].name} {build.rank(key)}" for key in (role.arms[0], *role.skills) if build.rank(key) > 2]
    why = f"The {role.name}’s trade. Fortitude {build.rank('fortitude')} gives {sheet.hp.maximum.total} HP."
    yield Reason("skills", ", ".join(skills), why)
    keeps = ", ".join(SKILLS[key].name for key in build.keep_picks)
    yield Reason(
        "keep", keeps and f"Keep {CREATION.picked_keep} in {keeps}", "Keeping one more die pays most at high ranks."
    )
    for taken in character.talents:
        if suiting(build.species, [taken.talent]):
            yield Reason("talents", taken.name, f"Suits the animal. {taken.talent.description}")
        else:
            suits = f"Suits the {role.name}. " if taken.talent.key in role.talents else ""
            yield Reason("talents", taken.name, suits + taken.talent.description)
    if build.spells:
        why = "Made from the components that they know, and ready to cast from the sheet."
        yield Reason("magic", joined(spell.name for spell in build.spells), why)
    held = [attack for attack in sheet.attacks if attack.carried and attack.carried.in_use]
    if best := max(held, key=lambda attack: attack.recipe.dice_rolled, default=None):
        rank = build.rank(best.skill.key)
        why = f"With {best.skill.name} {rank}, the {best.name} rolls {best.recipe.dice_rolled} dice."
        in_use = ", ".join(carried.name for carried in character.items if carried.in_use)
        yield Reason("gear", in_use, f"{why} They start with {sheet.soak.maximum.total} Soak boxes.")
