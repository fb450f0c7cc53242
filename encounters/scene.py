"""A campaign's encounter as one member has it in hand, and the base of the orders that change it."""

from collections import defaultdict
from functools import cached_property
from typing import ClassVar

from django.core.exceptions import PermissionDenied

from campaigns.models import Member, Roll
from characters.access import Seat
from characters.rolls import log_roll
from encounters.models import Fight
from play.party import active_seats
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.dice.records import Record
from rules.values import Refusal, Refused, Value

# The same for one that is hidden as for one that has gone, so that a guess tells a player nothing.
ABSENT = Refusal("not_in_fight", "That one is not in this encounter. It may just have left.")


class Scene:
    def __init__(self, member: Member) -> None:
        self.member, self.campaign = member, member.campaign
        self.fight = Fight.objects.filter(campaign=self.campaign).first() or Fight(campaign=self.campaign)
        self.seats = {seat.id: seat for seat in active_seats(member)}
        self.state = Encounter.model_validate(self.fight.data).with_party(self.seats)
        if self.state.stage == "initiative":
            for hero_id, rolls in self.recent_rolls.items():
                self.state = self.state.answered_by(hero_id, (roll.record for roll in rolls))

    @cached_property
    def recent_rolls(self) -> dict[str, list[Roll]]:
        """Each hero's, of this round and the last, oldest first. Hidden ones are among them."""
        found = defaultdict(list)
        rolls = self.campaign.rolls.filter(character__in=list(self.seats), created__gte=self.fight.last_round_began)
        for roll in rolls.order_by("created"):
            found[roll.character_id or ""].append(roll)
        return found

    def sees(self, enemy: Enemy) -> bool:
        return self.member.is_gm or (self.state.stage != "setup" and (enemy.shown != "hidden" or self.runs(enemy)))

    def runs(self, enemy: Enemy) -> bool:
        summoner = self.seats.get(enemy.summoner or "")
        return self.member.is_gm or (summoner is not None and summoner.is_owner)

    def seen_enemy(self, enemy_id: str) -> Enemy:
        enemy = self.state.enemy(enemy_id)
        if enemy is None or not self.sees(enemy):
            raise Refused(ABSENT)
        return enemy

    def own_enemy(self, enemy_id: str) -> Enemy:
        enemy = self.seen_enemy(enemy_id)
        if not self.runs(enemy):
            raise PermissionDenied(f"{enemy.name} is not yours to run.")
        return enemy

    def own_seat(self, character_id: str) -> Seat:
        if character_id not in self.seats:
            raise Refused(ABSENT)
        return self.seats[character_id].require_actor()

    def own_name(self, fighter: str) -> str:
        """Of a hero or an enemy for whom this member may act."""
        return self.own_seat(fighter).state.name if fighter in self.seats else self.own_enemy(fighter).name

    def put(self, enemy: Enemy, creature: Creature | None = None) -> None:
        self.state = self.state.with_enemy(enemy.left_as(creature) if creature else enemy)

    def log(self, enemy: Enemy, record: Record) -> Roll:
        """A roll gives away the pool behind it, so it is hidden unless the enemy's figures are shown."""
        hidden = enemy.shown != "all" or self.state.stage == "setup"
        return log_roll(self.member.user, record, campaign=self.campaign, name=enemy.name, hidden=hidden)


class Order(Value):
    """A change to the encounter, as a form or the API asks for it."""

    # Any other order checks for itself whose fighter it concerns.
    gm_only: ClassVar[bool] = True
    # Only an order that changes no character's sheet can be.
    undoable: ClassVar[bool] = False

    def carry_out(self, scene: Scene) -> str:
        """Changes `scene.state`, and says what happened."""
        raise NotImplementedError
