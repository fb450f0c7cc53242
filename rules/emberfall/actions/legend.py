"""The rewards that no shop sells: skills, legendary gear, Talent training and deeds."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.actions.base import Order, Ordered
from rules.emberfall.actions.trade import Dealing, Traded
from rules.emberfall.definitions import TALENTS, Id, Key, TalentKey, look_up, own_key
from rules.emberfall.gear import GEAR, SLOTS, Legendary
from rules.emberfall.party import MAX_ROWS, Deed, Party
from rules.values import Dice, Line, Name, refuse


class FindLegendary(Dealing, Legendary):
    type: Literal["find_legendary"] = "find_legendary"
    name: Name
    # The weapon, armour or shield from the book whose numbers it starts from.
    base: Key
    note: Line = ""

    def deal(self, party: Party) -> Traded:
        wearable = {key: item for key, item in GEAR.items() if item.kind in SLOTS}
        base = look_up(wearable, self.base, "weapon, armour or shield")
        if bool(self.bane) != bool(self.bane_of):
            refuse("bane", "Extra damage needs both an amount and the kind of foe that suffers it.")
        legendary = Legendary(**{field: getattr(self, field) for field in Legendary.model_fields})
        item = base.but(key=own_key(self.name), name=self.name, note=self.note, legendary=legendary, printed=False)
        return Traded(text=f"Found the legendary {self.name}", item=item, count=1)


class LegendOrder(Order):
    def resolve(self, party: Party, dice: Dice) -> "LegendGrew":
        return LegendGrew.model_validate({"order": self, "text": self.describe(party)})


class TeachSkill(LegendOrder):
    type: Literal["teach_skill"] = "teach_skill"
    member: Id
    skill: Key

    def check(self, party: Party) -> None:
        party.member(self.member)
        skill = look_up(party.skills, self.skill, "skill")
        for hero in party.members:
            if self.skill in hero.skills:
                refuse("taught", f"A skill is taught to one member, and {hero.name} has {skill.name}.")

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} is taught {party.skills[self.skill].name}"

    def carry_out(self, party: Party) -> Party:
        hero = party.member(self.member)
        return party.with_member(hero.but(skills=(*hero.skills, self.skill)))


class TrainTalent(LegendOrder):
    type: Literal["train_talent"] = "train_talent"
    member: Id
    talent: TalentKey

    def check(self, party: Party) -> None:
        if (hero := party.member(self.member)).has_talent(self.talent):
            refuse("known", f"{hero.name} has {TALENTS[self.talent].name} already.")

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} is trained in {TALENTS[self.talent].name}"

    def carry_out(self, party: Party) -> Party:
        hero = party.member(self.member)
        return party.with_member(hero.but(trained=(*hero.trained, self.talent)))


class WriteDeed(LegendOrder, Deed):
    type: Literal["write_deed"] = "write_deed"

    def check(self, party: Party) -> None:
        if own_key(self.name) in party.deeds:
            refuse("taken", "There is a deed of that name already.")
        if len(party.deeds) >= MAX_ROWS:
            refuse("too_many", f"A party has at most {MAX_ROWS} deeds.")

    def describe(self, party: Party) -> str:
        return "A hidden deed awaits" if self.secret else f"The deed {self.name} is written"

    def carry_out(self, party: Party) -> Party:
        deed = Deed(**{field: getattr(self, field) for field in Deed.model_fields})
        return party.but(deeds={**party.deeds, own_key(self.name): deed})


class EarnDeed(LegendOrder):
    type: Literal["earn_deed"] = "earn_deed"
    deed: Key

    def check(self, party: Party) -> None:
        if (deed := look_up(party.deeds, self.deed, "deed")).earned:
            refuse("earned", f"{deed.name} is earned already.")

    def describe(self, party: Party) -> str:
        deed = party.deeds[self.deed]
        return f"{deed.name} is done, and earns the title {deed.title}"

    def carry_out(self, party: Party) -> Party:
        return party.but(deeds={**party.deeds, self.deed: party.deeds[self.deed].but(earned=True)})


class RemoveDeed(LegendOrder):
    type: Literal["remove_deed"] = "remove_deed"
    deed: Key

    def check(self, party: Party) -> None:
        look_up(party.deeds, self.deed, "deed")

    def describe(self, party: Party) -> str:
        deed = party.deeds[self.deed]
        return f"{'A hidden deed' if deed.secret else deed.name} is struck from the Legend"

    def carry_out(self, party: Party) -> Party:
        return party.but(deeds={key: deed for key, deed in party.deeds.items() if key != self.deed})


class LegendGrew(Ordered):
    type: Literal["legend_grew"] = "legend_grew"
    kind = "legend"
    order: Annotated[TeachSkill | TrainTalent | WriteDeed | EarnDeed | RemoveDeed, Field(discriminator="type")]
