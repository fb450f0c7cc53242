"""The unofficial starter Talents, for a group that has not yet imported the official list."""

from collections.abc import Iterable

from rules.emberwatch.definitions import keyed, read_data
from rules.emberwatch.talents.talent import TALENTS, Talent
from rules.frozen import frozen

STARTER_TALENTS = keyed(Talent, read_data("starter"), source="starter")
ANIMALS = frozen(
    sorted({animal for talent in (*TALENTS.values(), *STARTER_TALENTS.values()) for animal in talent.suits})
)

_PLURALS = {"mice": "mouse", "geese": "goose", "wolves": "wolf", "oxen": "ox"}


def animal_names(species: str) -> set[str]:
    """Return the animal names that a typed species may mean: "Red Foxes" and "fox-folk" both give "fox"."""
    words = "".join(letter if letter.isalpha() else " " for letter in species.casefold()).split()
    names = {" ".join(words[start:end]) for start in range(len(words)) for end in (start + 1, start + 2, len(words))}
    endings = ("", "s", "es", "folk", "kin")
    return {_PLURALS.get(name, name).removesuffix(ending) for name in names for ending in endings} - {""}


def suiting(species: str, talents: Iterable[Talent]) -> list[Talent]:
    names = animal_names(species)
    return [talent for talent in talents if any(animal.casefold() in names for animal in talent.suits)]
