"""The party's own spells, skills and enemies."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.aliases import renamed_argument
from rules.emberfall.actions.base import Order, Ordered
from rules.emberfall.definitions import Key, look_up, own_key
from rules.emberfall.enemies import Enemy
from rules.emberfall.figures import Figures
from rules.emberfall.party import MAX_ROWS, Party
from rules.emberfall.powers import Skill, Spell
from rules.frozen import frozen
from rules.values import Dice, refuse

Section = Literal["spells", "skills", "enemies"]
Entry = Spell | Skill | Enemy
SINGULAR = frozen({"spells": "spell", "skills": "skill", "enemies": "enemy"})


@renamed_argument("shelf", "section")
def own(party: Party, section: str) -> dict[str, Entry]:
    return dict(getattr(party, f"own_{section}"))


class LibraryOrder(Order):
    def resolve(self, party: Party, dice: Dice) -> "LibraryChanged":
        return LibraryChanged.model_validate({"order": self, "text": self.describe(party)})


class Write(LibraryOrder):
    """Add an entry to the party's library, or rewrite the one whose `key` it has."""

    section: ClassVar[Section]

    @property
    def entry(self) -> Entry:
        entry: Entry = getattr(self, SINGULAR[self.section])
        return entry

    @property
    def key(self) -> str:
        return self.entry.key or own_key(self.entry.name)

    def check(self, party: Party) -> None:
        entries = own(party, self.section)
        if self.entry.key:
            look_up(entries, self.key, f"{SINGULAR[self.section]} of the party’s own with the key")
        elif len(entries) >= MAX_ROWS:
            refuse("too_many", f"A party has at most {MAX_ROWS} {self.section} of its own.")
        others = {key: other.name.casefold() for key, other in entries.items() if key != self.entry.key}
        if self.key in others or self.entry.name.casefold() in others.values():
            refuse("taken", f"One of the party’s {self.section} has, or first had, the name {self.entry.name}.")

    def describe(self, party: Party) -> str:
        return f"{'Rewrote' if self.entry.key else 'Wrote'} the {SINGULAR[self.section]} {self.entry.name}"

    def carry_out(self, party: Party) -> Party:
        return party.but(
            **{f"own_{self.section}": {**own(party, self.section), self.key: self.entry.but(key=self.key)}}
        )


class WriteSpell(Write):
    type: Literal["write_spell"] = "write_spell"
    section = "spells"
    spell: Spell

    def check(self, party: Party) -> None:
        super().check(party)
        for hero in party.members:
            if self.key in hero.spells and (barrier := Figures(party, hero).spell_barrier(self.spell)):
                refuse("in_use", f"{hero.name} must give this spell up first. {barrier}")


class WriteSkill(Write):
    type: Literal["write_skill"] = "write_skill"
    section = "skills"
    skill: Skill


class WriteEnemy(Write):
    type: Literal["write_enemy"] = "write_enemy"
    section = "enemies"
    enemy: Enemy


class Erase(LibraryOrder):
    """Remove an entry from the party's library.

    Whoever knew the spell or skill loses it. A fight keeps its copy of an enemy.
    """

    type: Literal["erase"] = "erase"
    # The section of the library. Stored data and the API have it under this name.
    shelf: Section
    key: Key

    def check(self, party: Party) -> None:
        look_up(own(party, self.shelf), self.key, f"{SINGULAR[self.shelf]} of the party’s own with the key")

    def describe(self, party: Party) -> str:
        return f"Erased the {SINGULAR[self.shelf]} {own(party, self.shelf)[self.key].name}"

    def carry_out(self, party: Party) -> Party:
        if self.shelf != "enemies":
            for hero in party.members:
                known = tuple(key for key in getattr(hero, self.shelf) if key != self.key)
                party = party.with_member(hero.but(**{self.shelf: known}))
        kept = {key: entry for key, entry in own(party, self.shelf).items() if key != self.key}
        return party.but(**{f"own_{self.shelf}": kept})


class LibraryChanged(Ordered):
    type: Literal["shelved"] = "shelved"
    kind = "library"
    order: Annotated[WriteSpell | WriteSkill | WriteEnemy | Erase, Field(discriminator="type")]
