"""How two versions of a Talent or an item differ, in words that a player can weigh."""

from dataclasses import dataclass

from rules.emberwatch.definitions import DAMAGE_TYPES, SKILLS
from rules.emberwatch.talents.prerequisites import in_words
from rules.emberwatch.talents.talent import Counter, Talent
from rules.emberwatch.wealth.items import Item
from rules.frozen import frozen

CHOICE_NAMES = frozen(
    {
        "core-skill": "A Core skill",
        "martial-skill": "A Martial skill",
        "magic-skill": "A Magic skill",
        "damage-type": "A damage type",
        "non-physical": "A damage type other than Physical",
    }
)
RESET_NAMES = frozen({"rest": "at a Rest", "scene": "when the scene ends", "never": "only by hand"})


@dataclass(frozen=True)
class Difference:
    field: str
    before: str
    after: str


def differences(old: Talent | Item, new: Talent | Item) -> list[Difference]:
    """List how two versions of a Talent or an item differ.

    It never spells out a hidden property, since the one who carries the item reads this.
    """
    before, after = _described(old), _described(new)
    found = [Difference(field, before[field], after[field]) for field in before if before[field] != after[field]]
    if isinstance(old, Item) and isinstance(new, Item) and set(old.hidden) != set(new.hidden):
        found.append(Difference("Hidden properties", str(len(old.hidden)), f"{len(new.hidden)}, revised"))
    return found


def counter_text(counter: Counter) -> str:
    amount = f"{counter.maximum}" if counter.maximum else "starts at 0"
    cost = f", {counter.cost} a use" if counter.cost > 1 else ""
    return f"{counter.name}: {amount}{cost}, reset {RESET_NAMES[counter.resets]}"


def _described(entry: Talent | Item) -> dict[str, str]:
    particular = _talent_fields(entry) if isinstance(entry, Talent) else _item_fields(entry)
    modifiers = "; ".join(modifier.text for modifier in entry.modifiers)
    return {"Name": entry.name, "Description": entry.description, **particular, "Modifiers": modifiers}


def _talent_fields(talent: Talent) -> dict[str, str]:
    choice = CHOICE_NAMES[talent.choice] if talent.choice else ""
    return {
        "Types": ", ".join(map(str.title, talent.types)),
        "Tags": ", ".join(talent.tags),
        "Requires": ", ".join(map(in_words, talent.requires)),
        "Times it can be taken": str(talent.max_times),
        "Choice": choice + (", changed at any Rest" if talent.choice_changes_at_rest else ""),
        "Counters": "; ".join(map(counter_text, talent.counters)),
        "Suits": ", ".join(talent.suits),
    }


def _item_fields(item: Item) -> dict[str, str]:
    return {
        "Kind": item.kind.title(),
        "Cost": f"{item.cost}–{item.max_cost}" if item.max_cost else str(item.cost),
        "Skill": SKILLS[item.skill].name if item.skill else "",
        "Dice": str(item.dice),
        "Keep": str(item.keep),
        "Tags": ", ".join(item.tag_names),
        "Damage type": DAMAGE_TYPES[item.damage_type].name if item.damage_type else "",
        "Magic Rating": "" if item.magic_rating is None else str(item.magic_rating),
        "Soak": str(item.soak),
        "Uses": str(item.uses),
    }
