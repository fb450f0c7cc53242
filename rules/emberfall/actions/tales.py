"""Beginning a tale, choosing in it, and leaving it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.actions import fights, growth, health, legend, roster, testing, trade
from rules.emberfall.actions.base import PartyAction, PartyChange
from rules.emberfall.d20 import LogLine
from rules.emberfall.definitions import Key, Tally, look_up
from rules.emberfall.party import MAX_ROWS, Party
from rules.emberfall.tales.checking import TALES
from rules.emberfall.tales.format import Place, Tale, TaleRecord, Telling
from rules.emberfall.tales.offers import CLOSE, Offer, offers
from rules.emberfall.tales.stepping import Step
from rules.values import Dice, Line, refuse

Part = Annotated[
    testing.Tried
    | fights.Fought
    | fights.Tended
    | growth.Grew
    | trade.Traded
    | trade.MerchantMet
    | legend.LegendGrew
    | roster.Recruited
    | health.Breathed
    | health.Slept,
    Field(discriminator="type"),
]


def under_way(party: Party) -> Telling:
    return party.tale or refuse("no_tale", "No tale is under way.")


def require_free(party: Party, key: str) -> None:
    party.require_peace("begin a tale")
    if party.tale:
        refuse("in_tale", f"Finish or leave “{party.tale.tale.name}” first.")
    if not party.living:
        refuse("dead", "Nobody is left alive to begin a tale.")
    if key not in party.tales and len(party.tales) >= MAX_ROWS:
        refuse("too_many", f"A party can play at most {MAX_ROWS} different tales.")


def why_it_waits(party: Party, kind: str) -> str:
    """Say why a tale of this kind is not offered yet, or return "". A program may still begin one."""
    ended_a_chapter = any(record.is_chapter and record.ending for record in party.tales.values())
    return "Side tales open when the party has ended a chapter." if kind == "side" and not ended_a_chapter else ""


class Narrated(PartyChange):
    """A step of a tale: the changes that it made, and where it led."""

    type: Literal["narrated"] = "narrated"
    kind = "tale"
    key: Key
    # The whole tale, on the step that begins it.
    begins: Tale | None = None
    place: Place
    parts: Annotated[tuple[Part, ...], Field(max_length=60)] = ()
    lines: Annotated[tuple[LogLine, ...], Field(max_length=1000)] = ()
    paid: Annotated[tuple[Line, ...], Field(max_length=2)] = ()
    # How the tale's fight ended, if this step follows one.
    after: Literal["won", "lost", "fled"] | None = None

    def check(self, party: Party) -> None:
        if self.begins:
            require_free(party, self.key)
        else:
            party.require_peace("go on")
            telling = under_way(party)
            if (telling.key, telling.place.step + 1, _fought(party)) != (self.key, self.place.step, self.after):
                refuse("changed", "The tale is not where it was.")
        (self.begins or under_way(party).tale).scene(self.place.scene)
        for part in self.parts:
            part.check(party)
            party = part.apply(party)

    def apply(self, party: Party, /) -> Party:
        for part in self.parts:
            party = part.apply(party)
        record = party.tales.get(self.key, TaleRecord())
        record = record.but(paid=tuple(dict.fromkeys((*record.paid, *self.paid))))
        telling = Telling(key=self.key, tale=self.begins or under_way(party).tale, place=self.place)
        if (scene := telling.scene).ending:
            won, is_chapter = record.won or not scene.lost, telling.tale.kind == "chapter"
            record = record.but(ending=scene.ending, won=won, is_chapter=is_chapter)
        # A tale's test is rolled again only by a choice in the tale.
        return party.but(tale=telling, tales={**party.tales, self.key: record}, last_test=None)


def _fought(party: Party) -> Literal["won", "lost", "fled"] | None:
    return party.fight.outcome if party.fight and under_way(party).place.fight else None


class TaleClosed(PartyChange):
    type: Literal["tale_closed"] = "tale_closed"
    kind = "tale"
    key: Key
    step: Tally

    def check(self, party: Party) -> None:
        telling = under_way(party)
        if (telling.key, telling.place.step) != (self.key, self.step):
            refuse("changed", "The tale is not where it was.")

    def apply(self, party: Party, /) -> Party:
        return party.but(tale=None)


class BeginTale(PartyAction):
    type: Literal["begin_tale"] = "begin_tale"
    tale: Key

    def check(self, party: Party) -> None:
        require_free(party, self.tale)

    def resolve(self, party: Party, dice: Dice) -> Narrated:
        return self.among(TALES, party, dice)

    def among(self, tales: Mapping[str, Tale], party: Party, dice: Dice) -> Narrated:
        tale = look_up(tales, self.tale, "tale")
        step = Step(party, Telling(key=self.tale, tale=tale, place=Place(scene=tale.start)), dice)
        return _narrated(step, self.tale, f"“{tale.name}” begins", step.arrive(tale.start)).but(begins=tale)


def _narrated(step: Step, key: str, text: str, place: Place) -> Narrated:
    parts, lines, paid = tuple(step.changes), tuple(step.lines), tuple(step.paid)
    return Narrated(text=text, key=key, place=place, parts=parts, lines=lines, paid=paid)


class LeaveTale(PartyAction):
    """Give up the tale under way. The party keeps what it has gained."""

    type: Literal["leave_tale"] = "leave_tale"

    def check(self, party: Party) -> None:
        under_way(party)
        party.require_peace("leave the tale")

    def resolve(self, party: Party, dice: Dice) -> TaleClosed:
        telling = under_way(party)
        how = f"ends: {telling.scene.ending}" if telling.scene.ending else "is left unfinished"
        return TaleClosed(text=f"“{telling.tale.name}” {how}", key=telling.key, step=telling.place.step)


class Choose(PartyAction):
    type: Literal["choose"] = "choose"
    choice: Line

    def offer(self, party: Party) -> Offer:
        found = next((offer for offer in offers(party) if offer.key == self.choice), None)
        return found or refuse("no_such_choice", "That is not among the choices now. The tale may have moved on.")

    def check(self, party: Party) -> None:
        under_way(party)
        party.require_peace("go on")
        if barrier := self.offer(party).barrier:
            refuse("closed", barrier)

    def resolve(self, party: Party, dice: Dice) -> Narrated | TaleClosed:
        if self.choice == CLOSE:
            return LeaveTale().resolve(party, dice)
        telling, offer = under_way(party), self.offer(party)
        step = Step(party, telling, dice)
        place = step.take(offer).but(chosen=offer.label if offer.choice else telling.place.chosen)
        return _narrated(step, telling.key, offer.label, place).but(after=_fought(party))
