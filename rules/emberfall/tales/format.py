"""A tale as it is written, and a party's place in one."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from rules.emberfall.d20 import LastTest, LogLine
from rules.emberfall.definitions import NUMBERS, Id, Key, TalentKey, Tally, look_up
from rules.emberfall.enemies import MAX_FOES, Enemy
from rules.emberfall.gear import Legendary
from rules.values import Line, Name, Value, Whole, storable

MAX_SCENES = 200
MAX_CHOICES = 8
Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000), AfterValidator(storable)
]
Amount = Annotated[Whole, Field(ge=0, le=10_000)]
Counts = Annotated[dict[Key, Annotated[Whole, Field(ge=1, le=MAX_FOES)]], Field(max_length=MAX_FOES)]


class Needs(Value):
    talent: TalentKey | None = None
    item: Key | None = None
    deed: Key | None = None
    # A scene that the party has been through.
    scene: Key | None = None
    # Paid when the choice is taken.
    gold: Amount = 0


class TalentTest(Value):
    talent: TalentKey
    difficulty: Annotated[Whole, Field(ge=1, le=40)] = 12


class Gifts(Value):
    xp: Amount = 0
    gold: Amount = 0
    items: Annotated[tuple[Key, ...], Field(max_length=10)] = ()
    skill: Key | None = None
    gear: Key | None = None
    training: TalentKey | None = None
    deed: Key | None = None
    companion: Key | None = None


class Rewarding(Value):
    """Base for a choice or a scene: the rewards given when the choice succeeds, or the party reaches the scene."""

    gives: Gifts = Gifts()
    merchant: Literal["market", "smith", "apothecary", "inn"] | None = None
    rest: Literal["breather", "full"] | None = None


class Choice(Rewarding):
    label: Name
    to: Key
    needs: Needs = Needs()
    test: TalentTest | None = None
    fight: Counts = {}
    # The enemies that join the fight against a party of two, and against a party of three.
    reinforcements: Annotated[list[Counts], Field(max_length=NUMBERS.party_size - 1)] = []
    # Where a failed test or a lost fight leads.
    otherwise: Key | None = None
    # Where running leads. Without it, there is nowhere to run.
    fled: Key | None = None
    # Whether the choice disappears once the party has been where it leads.
    once: bool = False

    @property
    def leads_to(self) -> list[str]:
        return [scene for scene in (self.to, self.otherwise, self.fled) if scene]

    @property
    def always_open(self) -> bool:
        return self.needs == Needs() and not self.once

    def enemies(self, party_size: int) -> dict[str, int]:
        """Count the enemies that a party of this size meets, before the book's scaling."""
        joining = ({}, *self.reinforcements)[:party_size][-1]
        return dict(Counter(self.fight) + Counter(joining))


class TaleScene(Rewarding):
    text: Prose
    choices: Annotated[tuple[Choice, ...], Field(max_length=MAX_CHOICES)] = ()
    # The title of the ending that this scene is.
    ending: Line = ""
    lost: bool = False


class TaleDeed(Value):
    name: Name
    title: Name


class TaleGear(Legendary):
    name: Name
    base: Key
    note: Line = ""


class Tale(Value):
    name: Name
    # A side tale waits until the party has ended a chapter.
    kind: Literal["chapter", "side"] = "chapter"
    blurb: Line = ""
    start: Key
    scenes: Annotated[dict[Key, TaleScene], Field(min_length=1, max_length=MAX_SCENES)]
    enemies: Annotated[dict[Key, Enemy], Field(max_length=50)] = {}
    deeds: Annotated[dict[Key, TaleDeed], Field(max_length=20)] = {}
    gear: Annotated[dict[Key, TaleGear], Field(max_length=20)] = {}

    def scene(self, key: str) -> TaleScene:
        return look_up(self.scenes, key, "scene")


class TaleFight(Value):
    """A fight that a choice started, recorded until the tale moves on from it."""

    number: Id
    key: Line
    choice: Choice


class FailedTest(Value):
    """A choice's test that failed, while its hero may still roll it again."""

    key: Line
    choice: Choice
    test: LastTest


class Place(Value):
    scene: Key
    # Counts the steps taken, so that undoing one takes the later ones along.
    step: Tally = 0
    seen: Annotated[tuple[Key, ...], Field(max_length=MAX_SCENES)] = ()
    fight: TaleFight | None = None
    failed: FailedTest | None = None
    # The label of the choice that led here, for the players who did not make it.
    chosen: Line = ""
    # Whether the last step opened a merchant.
    trading: bool = False
    # What the last step rolled and gave.
    news: Annotated[tuple[LogLine, ...], Field(max_length=1000)] = ()


class Telling(Value):
    """A tale under way. It holds its own copy, so that a later edit of the tale cannot break the party."""

    key: Key
    tale: Tale
    place: Place

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if self.place.scene not in self.tale.scenes:
            raise ValueError("its tale has no such scene")
        return self

    @property
    def scene(self) -> TaleScene:
        return self.tale.scenes[self.place.scene]


class TaleRecord(Value):
    """A party's record of one tale: its ending, and the rewards taken, so that a second play does not repeat them."""

    # The scenes and choices that have paid.
    paid: Annotated[tuple[Line, ...], Field(max_length=MAX_SCENES * (1 + MAX_CHOICES))] = ()
    # The title of the latest ending reached.
    ending: Line = ""
    won: bool = False
    is_chapter: bool = False

    def pays(self, key: str) -> bool:
        return not self.won and key not in self.paid
