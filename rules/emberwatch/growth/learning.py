"""When a Keep may be raised or a component learned, at creation and after it."""

from collections.abc import Collection

from rules.emberwatch.character import KEEP_TARGETS, Character
from rules.emberwatch.definitions import CORE_SKILLS, GROWTH
from rules.emberwatch.magic.components import COMPONENTS, RANGES
from rules.frozen import frozen
from rules.values import Refusal

_RANGE_KEYS = [reach.key for reach in RANGES.values()]
PREVIOUS_RANGE = frozen(dict(zip(_RANGE_KEYS[1:], _RANGE_KEYS, strict=False)))


def check_keep(character: Character, target: str, keep: int) -> Refusal | None:
    name, limit = KEEP_TARGETS[target], character.keep_limit(target)
    if target not in CORE_SKILLS and target not in character.components:
        return Refusal("unknown_effect", f"Learn {name} before raising its Keep.")
    if keep > GROWTH.max_keep:
        return Refusal("keep_cap", f"{name} cannot go past Keep {GROWTH.max_keep}.")
    if keep > limit:
        needed = f"Rank {keep}" if target in CORE_SKILLS else f"a Magic skill at Rank {keep}"
        return Refusal("keep_above_rank", f"{name} Keep {keep} needs {needed}, and you have {limit}.")
    return None


def check_component(known: Collection[str], key: str) -> Refusal | None:
    title = COMPONENTS[key].title
    if key in known:
        return Refusal("component_known", f"You already know the {title}.")
    if (previous := PREVIOUS_RANGE.get(key)) and previous not in known:
        return Refusal("range_order", f"Ranges come in order: the {title} needs {COMPONENTS[previous].name} first.")
    return None
