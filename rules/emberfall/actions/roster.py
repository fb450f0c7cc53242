"""Actions that change who is in the party, who plays them, and by which rules."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.actions.base import Order, Ordered, PartyAction, PartyChange
from rules.emberfall.creation import HeroBuild, require_newcomer, review
from rules.emberfall.definitions import IF_USED, MODES, NUMBERS, Id, ModeKey, Tally
from rules.emberfall.hero import Hero, Player
from rules.emberfall.party import Party, Switches
from rules.values import Dice, Name, Refused, refuse


def require_room(party: Party) -> None:
    party.require_peace("recruit")
    if len(party.members) >= NUMBERS.party_size:
        refuse("party_full", f"A party has at most {NUMBERS.party_size} members.")


def _making_room(party: Party, replaced: int | None) -> Party:
    return Dismiss(member=replaced).carry_out(party) if replaced else party


class Recruited(PartyChange):
    type: Literal["recruited"] = "recruited"
    kind = "party"
    hero: Hero
    gold: Tally
    # The dead member whose place this takes.
    replaces: Annotated[Id | None, IF_USED] = None

    def check(self, party: Party) -> None:
        if self.replaces and party.member(self.replaces).alive:
            refuse("alive", "Only a dead member is replaced.")
        require_room(_making_room(party, self.replaces))
        if self.hero.id <= party.last_member_id:
            refuse("taken", "Another member has had this id.")
        require_newcomer(self.hero, party)

    def apply(self, party: Party, /) -> Party:
        party = _making_room(party, self.replaces)
        return party.but(members=(*party.members, self.hero), last_member_id=self.hero.id, gold=party.gold + self.gold)


class Recruit(PartyAction):
    type: Literal["recruit"] = "recruit"
    hero: HeroBuild

    def check(self, party: Party) -> None:
        require_room(_making_room(party, dead.id if (dead := party.to_replace) else None))
        if problems := review(self.hero, party).starting_problems:
            raise Refused(*problems)

    def resolve(self, party: Party, dice: Dice) -> Recruited:
        hero, gold = review(self.hero, party).figures.hero, party.switches.starting_gold
        text = f"{hero.name} joins at level {party.level}, with {gold} gold"
        if dead := party.to_replace:
            return Recruited(text=f"{text}, in place of {dead.name}", hero=hero, gold=gold, replaces=dead.id)
        return Recruited(text=text, hero=hero, gold=gold)


class RosterOrder(Order):
    def resolve(self, party: Party, dice: Dice) -> "RosterChanged":
        return RosterChanged.model_validate({"order": self, "text": self.describe(party)})


class MemberOrder(RosterOrder):
    member: Id

    def check(self, party: Party) -> None:
        party.member(self.member)


class Dismiss(MemberOrder):
    """Dismiss a member. They take their own gear with them, but leave anything legendary in the pack."""

    type: Literal["dismiss"] = "dismiss"

    def check(self, party: Party) -> None:
        party.require_peace("part ways")
        if party.members == (party.member(self.member),):
            refuse("last_member", "A party needs one member at least.")

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} leaves the party"

    def carry_out(self, party: Party) -> Party:
        for item in party.member(self.member).gear:
            if item.legendary:
                party = party.with_item(item)
        return party.but(members=tuple(hero for hero in party.members if hero.id != self.member), last_test=None)


class Lead(MemberOrder):
    type: Literal["lead"] = "lead"

    def check(self, party: Party) -> None:
        party.require_peace("change leader")
        super().check(party)

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} takes the lead"

    def carry_out(self, party: Party) -> Party:
        return party.but(members=tuple(sorted(party.members, key=lambda hero: hero.id != self.member)))


class SetPlayer(MemberOrder):
    type: Literal["set_player"] = "set_player"
    played_by: Player

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} is now played by {'you' if self.played_by == 'you' else 'the game'}"

    def carry_out(self, party: Party) -> Party:
        return party.with_member(party.member(self.member).but(played_by=self.played_by))


class Rename(RosterOrder):
    type: Literal["rename"] = "rename"
    name: Name
    # The party itself, if left out.
    member: Id | None = None

    def check(self, party: Party) -> None:
        if self.member:
            party.member(self.member)

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name if self.member else 'The party'} is now called {self.name}"

    def carry_out(self, party: Party) -> Party:
        if self.member:
            return party.with_member(party.member(self.member).but(name=self.name))
        return party.but(name=self.name)


class SetDifficulty(RosterOrder):
    """Set the game's difficulty. A fight under way keeps the numbers that it began with."""

    type: Literal["set_difficulty"] = "set_difficulty"
    difficulty: ModeKey

    def describe(self, party: Party) -> str:
        return f"Difficulty is {MODES[self.difficulty].name} from the next fight"

    def carry_out(self, party: Party) -> Party:
        return party.but(difficulty=self.difficulty)


class SetSwitches(RosterOrder, Switches):
    type: Literal["set_switches"] = "set_switches"

    def check(self, party: Party) -> None:
        party.require_peace("change the rules")

    def describe(self, party: Party) -> str:
        rules = "The full rules" if self.rules == "full" else "The written chapters’ rules"
        return f"{rules}; heroes start with {self.talents} Talents and {self.starting_gold} gold"

    def carry_out(self, party: Party) -> Party:
        party = party.but(switches=Switches(rules=self.rules, talents=self.talents, starting_gold=self.starting_gold))
        for hero in party.members:
            if hero.down and not party.full_rules:
                party = party.with_member(hero.but(condition=hero.condition.but(status="stable", holds=0, slips=0)))
        return party


class RosterChanged(Ordered):
    type: Literal["roster_changed"] = "roster_changed"
    kind = "party"
    order: Annotated[Dismiss | Lead | SetPlayer | Rename | SetDifficulty | SetSwitches, Field(discriminator="type")]
