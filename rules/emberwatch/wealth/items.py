"""What a piece of gear is, and how a character carries it."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.emberwatch.definitions import MARTIAL_SKILLS, DamageTypeKey, keyed, listed, one_of, read_data
from rules.emberwatch.modifiers import Modifier, Modifiers
from rules.emberwatch.talents.talent import Source
from rules.frozen import frozen
from rules.values import Line, Name, Prose, Value, Whole

Kind = Literal["weapon", "shield", "armor", "kit", "tool", "magic", "personal"]
Tag = Literal[
    "2h", "disarm", "fast", "foci", "grapple", "knockback", "magical", "option", "reach", "reload", "savage", "thrown"
]
Place = Literal["hand", "worn", "stowed"]
Count = Annotated[Whole, Field(ge=0, le=99)]

TAG_HELP: Mapping[Tag, str] = frozen(
    {
        "2h": "Takes both hands.",
        "disarm": "May try to disarm in a contest, in place of damage.",
        "fast": "Two Fast melee attacks running earn a third.",
        "foci": "Spells can be cast through it.",
        "grapple": "May try to grapple in a contest, in place of damage.",
        "knockback": "Win a contest to push the target 5 ft.",
        "magical": "Its damage is of a magical type.",
        "option": "+1 Keep when held in both hands.",
        "reach": "Strikes up to 10 ft away.",
        "reload": "Takes an Action to load after each shot.",
        "savage": "+2 damage for each 6 rolled.",
        "thrown": "Can be thrown 30 ft, or further for half damage.",
    }
)
DEFAULT_MAGICAL_DAMAGE = "arcane"


class HiddenProperty(Value):
    """An item's property that is unknown to the player, and without effect, until it is Identified."""

    text: Name
    modifiers: Modifiers = ()


class Item(Value):
    key: Name
    name: Name
    kind: Kind
    source: Source = "homebrew"
    description: Prose = ""
    cost: Count = 0
    # Where the Cost is a range, its top.
    max_cost: Count | None = None
    skill: Annotated[str, one_of(MARTIAL_SKILLS, "Martial skill"), listed(MARTIAL_SKILLS)] | None = None
    # A Brawling weapon's dice and Keep add to the unarmed attack's.
    dice: Annotated[Whole, Field(ge=0, le=20)] = 0
    keep: Annotated[Whole, Field(ge=0, le=20)] = 0
    range_feet: Annotated[Whole, Field(ge=1, le=9999)] | None = None
    tags: Annotated[tuple[Tag, ...], Field(max_length=12)] = ()
    damage_type: DamageTypeKey | None = None
    # A focus's own Rating; without one, the table's default.
    magic_rating: Annotated[Whole, Field(ge=0, le=20)] | None = None
    soak: Count = 0
    # A kit's uses, or a magic item's charges.
    uses: Count = 0
    modifiers: Modifiers = ()
    hidden: Annotated[tuple[HiddenProperty, ...], Field(max_length=10)] = ()

    @model_validator(mode="after")
    def _weapons_have_a_skill(self) -> Self:
        if (self.kind == "weapon") != (self.skill is not None):
            raise ValueError("a weapon needs a Martial skill, and nothing else takes one")
        return self

    @property
    def is_focus(self) -> bool:
        return "foci" in self.tags

    @property
    def tag_names(self) -> list[str]:
        names = ["2H" if tag == "2h" else tag.title() for tag in self.tags]
        return [f"Range {self.range_feet} ft", *names] if self.range_feet else names

    @property
    def facts(self) -> list[str]:
        """The item's numbers, as short phrases."""
        facts = []
        if self.skill == "brawling":
            facts.append(f"+{self.dice}D Brawling")
        elif self.skill:
            facts.append(f"{self.dice}D, Keep {self.keep}")
        if self.soak:
            facts.append(f"{self.soak} Soak")
        if self.uses:
            facts.append(f"{self.uses} {'uses' if self.kind == 'kit' else 'charges'}")
        return [*facts, *self.tag_names, *(modifier.text for modifier in self.modifiers)]


class CarriedItem(Value):
    """A character's own copy of an item. Its `id` tells two daggers apart."""

    id: int
    item: Item
    place: Place = "stowed"
    label: Line = ""
    note: Prose = ""
    loaded: bool = True
    uses_spent: Count = 0
    # How many of its hidden properties are known.
    identified: Count = 0

    @property
    def name(self) -> str:
        return self.label or self.item.name

    @property
    def damage_type(self) -> str:
        named = self.item.damage_type or "physical"
        return DEFAULT_MAGICAL_DAMAGE if named == "physical" and "magical" in self.item.tags else named

    @property
    def in_use(self) -> bool:
        return self.place != "stowed" or self.item.kind in ("kit", "tool")

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        known = self.item.hidden[: self.identified]
        return (*self.item.modifiers, *(modifier for secret in known for modifier in secret.modifiers))


ITEMS = keyed(Item, read_data("items"), source="book")
