"""A sheet as Markdown, for forums and chat."""

import re

from rules.emberwatch.definitions import INSTINCTS
from rules.emberwatch.sheet import Sheet
from sheets.exports import wording


def _inert(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~@&!])", r"\\\1", " ".join(text.split()))


def stat_block(sheet: Sheet) -> str:
    state, skills = sheet.character, sheet.skills.values()
    lines = {
        "Instincts": [f"{instinct.name} {state.instincts[key]}" for key, instinct in INSTINCTS.items()],
        "Core skills": [f"{line.skill.name} {line.recipe.pool}" for line in skills if line.recipe],
        "Martial and Magic": [f"{line.skill.name} {line.rank}" for line in skills if line.rank and not line.recipe],
        "Attacks": [f"{attack.name} ({attack.skill.name}) {attack.recipe.pool}" for attack in sheet.attacks],
        "Resistance": wording.resistances(sheet),
        "Conditions": wording.conditions(sheet),
        "Talents": [entry.name + " (unofficial)" * ("Unofficial" in entry.about) for entry in wording.talents(sheet)],
        "Magic": wording.magic(sheet),
        "Gear": [carried.name for carried in state.items],
        "Wealth": [wording.resources(sheet), *(asset.name for asset in state.assets)],
    }
    vitals = (
        f"**HP** {sheet.hp.current}/{sheet.hp.maximum.total}",
        f"**Soak** {sheet.soak.current}/{sheet.soak.maximum.total}",
        f"**Speed** {sheet.speed.total} ft",
        f"**XP** {state.xp_earned} earned, {state.xp_unspent} unspent",
    )
    listed = (f"- **{title}:** {_inert(', '.join(words))}" for title, words in lines.items() if words)
    return "\n".join(
        [f"## {_inert(state.name)}", _inert(wording.standing(sheet)), "", " · ".join(vitals), "", *listed, ""]
    )
