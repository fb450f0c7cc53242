"""The Effects, Forms and Ranges that spells are made of."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, get_args

from rules.emberwatch.definitions import read_data
from rules.values import Value

Kind = Literal["effect", "form", "range"]

MAGIC_TABLES = read_data("magic")


class Measure(Value):
    """A quantity of an Effect that grows with Potency."""

    text: str
    each: int = 1
    step: int = 1
    unit: str = ""
    units: str = ""

    def amount(self, potency: int) -> int:
        return -(-self.each * potency // self.step) * self.step

    def describe(self, potency: int) -> str:
        amount = self.amount(potency)
        return self.text.format(f"{amount} {self.unit if amount == 1 else self.units}".strip())


class Component(Value):
    key: str
    kind: Kind
    name: str
    help: str
    cost: int

    # Effects
    rolls: Literal["damage", "healing"] | None = None
    measures: tuple[Measure, ...] = ()
    tiers: Mapping[int, str] = {}
    contest: str = ""
    on_objects: bool = False
    # How long an Effect stays in the world, apart from any Condition.
    lasts: Literal["rounds", "minutes", "scene", "hour"] | None = None

    # Forms
    sizes: Mapping[int, int] = {}
    per_target: bool = False
    area: bool = False
    leaps: bool = False
    # It stays, and works on whoever is in it each round.
    lingers: bool = False
    ranges: tuple[str, ...] = ()

    @property
    def slug(self) -> str:
        """The key without its kind: "very-far"."""
        return self.key.partition(":")[2]

    @property
    def title(self) -> str:
        """The name with its kind, such as "Touch Range", since Self and Touch are both Forms and Ranges."""
        return f"{self.name} {self.kind.capitalize()}"


def _load(kind: Kind) -> Mapping[str, Component]:
    rows = MAGIC_TABLES[kind].items()
    return MappingProxyType({slug: Component(key=f"{kind}:{slug}", kind=kind, **row) for slug, row in rows})


# The components by slug, as a spell names them.
EFFECTS, FORMS, RANGES = (_load(kind) for kind in get_args(Kind))

# The components by key, as a character stores them.
COMPONENTS: Mapping[str, Component] = MappingProxyType(
    {component.key: component for table in (EFFECTS, FORMS, RANGES) for component in table.values()}
)
