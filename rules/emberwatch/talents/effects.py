"""What the book's and the starter Talents do beyond their modifiers, and when their limited bonuses hold."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.definitions import DamageTypeKey, keyed, read_data
from rules.emberwatch.modifiers import Bonus, Modifier
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import TALENTS, Talent
from rules.frozen import frozen
from rules.values import Value

# Kept among a Talent's counters once a use is paid for, until a roll or a hit draws on its bonus.
READY = "ready"
Trigger = Literal["hurt", "felling"]
Aim = Literal["rally", "shield", "dodge", "order", "prick"]


class Effects(Value):
    key: str = ""
    # The Talent that gains a token whenever its holder loses HP or fells a foe.
    feeds: str = ""
    feeds_on: tuple[Trigger, ...] = ()
    # A use gives one more Action this round, readies another Talent's bonus, or leaves a Condition on its user.
    gives_action: bool = False
    readies: str = ""
    leaves: Condition | None = None
    # One use buys its bonus for the whole scene, and not for one roll.
    lasts_scene: bool = False
    # An attack with its bonus does this kind of damage.
    damage_type: DamageTypeKey | None = None
    # A use turns a fall to 0 HP or below into 1 HP.
    stays_up: bool = False
    # What it does to the ally or foe at whom it is aimed.
    aimed: Aim | None = None


EFFECTS = keyed(Effects, read_data("talent_effects"))
NO_EFFECTS = Effects()
_OURS = frozen({**TALENTS, **STARTER_TALENTS})


def effects_of(talent: Talent) -> Effects:
    """Return what a Talent does beyond its modifiers.

    Homebrew has no such effects, even under a built-in Talent's key, as its text may say something else.
    """
    return NO_EFFECTS if talent.source == "homebrew" else EFFECTS.get(talent.key, NO_EFFECTS)


def has_bonus(talent: Talent) -> bool:
    """Whether a Talent is the book's or a starter one and has a situational bonus, which a use can ready."""
    return talent.source != "homebrew" and any(modifier.when for modifier in talent.modifiers)


def modifiers_now(talent: Talent, stored: Mapping[str, int]) -> Sequence[Modifier]:
    """A Talent's modifiers, given what its counters hold.

    A bonus that takes a use is gone while there is none to spend, and needs no switch once it is readied.
    """
    if not ((talent.counters or stored) and has_bonus(talent)):
        return talent.modifiers
    if READY in stored:
        return talent.modifiers if effects_of(talent).lasts_scene else [each.but(when="") for each in talent.modifiers]
    held = ((counter, stored.get(counter.name, 0)) for counter in talent.counters)
    can_pay = all((each.maximum - count if each.maximum else count) >= each.cost for each, count in held)
    return [each for each in talent.modifiers if can_pay or not each.when]


def drawn_on(bonuses: Iterable[Bonus]) -> tuple[str, ...]:
    """Return the keys of the book's and starter Talents that gave any of these bonuses and have a situational one."""
    givers = (_OURS.get(bonus.talent) for bonus in bonuses)
    return tuple(dict.fromkeys(talent.key for talent in givers if talent and has_bonus(talent)))


def damage_type_with(keys: tuple[str, ...], usual: str) -> str:
    """The damage type of an attack that draws on these Talents."""
    return next(filter(None, (EFFECTS.get(key, NO_EFFECTS).damage_type for key in keys)), usual)


def takes_reaction(keys: tuple[str, ...]) -> bool:
    return any("reaction" in STARTER_TALENTS[key].types for key in keys if key in STARTER_TALENTS)
