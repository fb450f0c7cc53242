"""Template globals: the rules' numbers that pages quote, and the classes from which forms take their bounds."""

from characters.composer import WorkshopSettings
from common.bounds import by_name
from rules.emberwatch.actions.wealth import ASSET_GRADES
from rules.emberwatch.combat.attack_options import ATTACK_NUMBERS
from rules.emberwatch.combat.conditions import CONDITIONS
from rules.emberwatch.combat.hits import DODGE_DICE
from rules.emberwatch.creation.build import Build
from rules.emberwatch.definitions import CREATION, GROWTH, PLAY
from rules.emberwatch.dice.pools import ASSISTANCE, MAX_ADVANTAGE, SAVAGE_BONUS, SIDES
from rules.emberwatch.growth.levels import USUAL_HOURS

GLOBALS = {
    "ASSET_GRADES": ASSET_GRADES,
    "ASSISTANCE": ASSISTANCE,
    "ATTACK_NUMBERS": ATTACK_NUMBERS,
    "CONDITIONS": CONDITIONS,
    "CREATION": CREATION,
    "DODGE_BOUNDS": {"min": DODGE_DICE, "max": DODGE_DICE * SIDES},
    "DODGE_DICE": DODGE_DICE,
    "GROWTH": GROWTH,
    "MAX_ADVANTAGE": MAX_ADVANTAGE,
    "PLAY": PLAY,
    "SAVAGE_BONUS": SAVAGE_BONUS,
    "SIDES": SIDES,
    "USUAL_HOURS": USUAL_HOURS,
    **by_name(Build, WorkshopSettings),
}
