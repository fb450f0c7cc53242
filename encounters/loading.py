"""Loads a campaign's fight from the database, in the form in which the rules take it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from campaigns.models import Member, Roll
from characters import incoming
from characters.access import Seat
from characters.models import Prompt
from characters.rolls import roll_seen_by, visible_rolls
from common import limits
from common.ids import new_id
from common.queries import prepared
from common.randomness import system_dice
from encounters.models import Fight, stored_fight
from encounters.saved_blocks import block_at
from encounters.strip import reminders_of
from ledger.history import undone
from play.party import active_seats
from play.roles import allowed, role_of
from play.sending import as_logged, characters_reached
from rules.emberwatch.combat.board import Board, EnemyLine
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.fight import FightContext, FightState, Surroundings
from rules.emberwatch.combat.reminders import Reminders
from rules.emberwatch.combat.sending import LoggedRoll
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.combat.visibility import board_for, enemy_line
from rules.emberwatch.sheet import Sheet
from rules.values import refuse


@prepared
def _prompt_kinds(campaign_id: str) -> "QuerySet[Any, tuple[str, str]]":
    return Prompt.objects.filter(character__campaign=campaign_id).order_by().values_list("character", "kind")


class LoadedFight:
    """A campaign's stored encounter and its active characters, loaded for one member."""

    def __init__(self, member: Member, active: Iterable[Seat] | None = None) -> None:
        """Load the fight. Pass the `active` characters' seats if they are loaded already."""
        self.member, self.campaign = member, member.campaign
        self.row = stored_fight(member.campaign_id) or Fight(campaign=self.campaign)
        self.seats = {seat.id: seat for seat in (active_seats(member) if active is None else active)}
        self.role = role_of(member, self.seats.values())
        casters = {seat.id: seat.state for seat in self.seats.values()}
        self.encounter = Encounter.model_validate(self.row.data).with_party(self.seats).without_lapsed_summons(casters)
        # Players roll initiative on their sheets, which writes to the roll log and not to the encounter.
        if self.encounter.stage == "initiative":
            for hero_id, rolls in self.recent_rolls.items():
                self.encounter = self.encounter.answered_by(hero_id, (roll.record for roll in rolls))

    @cached_property
    def recent_rolls(self) -> dict[str, list[Roll]]:
        """Each character's rolls of this round and the last, oldest first. Hidden ones are among them."""
        found = defaultdict(list)
        rolls = self.campaign.rolls.filter(character__in=list(self.seats), created__gte=self.row.last_round_began)
        for roll in rolls.order_by("created"):
            found[roll.character_id or ""].append(roll)
        return found

    @cached_property
    def prompts(self) -> Counter[tuple[str, str]]:
        """How many prompts wait on the party's sheets, by character id and kind."""
        return Counter(_prompt_kinds(self.campaign.pk))

    def hits_waiting(self, character_id: str) -> int:
        return self.prompts[character_id, incoming.WAITING] + self.prompts[character_id, incoming.ROLLED]

    @property
    def party(self) -> dict[str, Sheet]:
        return {seat.id: seat.sheet for seat in self.seats.values()}

    def fight_state(self) -> FightState:
        previous = None if self.row.previous is None else Encounter.model_validate(self.row.previous)
        return FightState(self.encounter, self.party, self.campaign.rules, self.row.revision, previous)

    def context(self) -> FightContext:
        return FightContext(system_dice, new_id, self.role, _StoredSurroundings(self))

    def board(self) -> Board:
        """The fight as this member may see it."""
        if not self.role.sees_fight(self.encounter):
            return board_for(self.role, self.encounter, {}, self._reminders, {})
        hits_waiting = {key: self.hits_waiting(key) for key in self.seats}
        return board_for(self.role, self.encounter, self.party, self._reminders, hits_waiting)

    def _reminders(self, character_id: str) -> Reminders:
        rolls = self.recent_rolls[character_id]
        return reminders_of(self.seats[character_id], self.encounter, rolls, self.row.round_began)

    def own_enemy(self, enemy_id: str) -> Enemy:
        """Return the enemy with this id, or refuse if this member does not run it."""
        return allowed(self.role.own_enemy(self.encounter, enemy_id))

    def enemy_line(self, enemy: Enemy) -> EnemyLine:
        return enemy_line(self.encounter, self.role, enemy)


class _StoredSurroundings(Surroundings):
    """Gives the combat rules their look-ups of stat blocks, rolls and limits, querying the database on demand."""

    def __init__(self, loaded: LoadedFight) -> None:
        super().__init__()
        self.loaded, self.member = loaded, loaded.member

    def stat_block(self, block_id: str) -> StatBlock:
        return block_at(self.member, block_id).block

    def roll(self, roll_id: str) -> LoggedRoll:
        roll = roll_seen_by(self.member.user, roll_id)
        if roll.campaign_id != self.member.campaign_id:
            refuse("other_campaign", "That roll was not made in this campaign.")
        reached = characters_reached(roll, self.loaded.seats.values())
        return replace(as_logged(roll, self.member.user), characters_reached=reached)

    def is_logged(self, roll_id: str) -> bool:
        return visible_rolls(self.member.user).filter(pk=roll_id, campaign=self.member.campaign_id).exists()

    def ended_turn_on_sheet(self, character_id: str) -> bool:
        ledger = self.loaded.seats[character_id].ledger
        lines = ledger.entries.filter(created__gte=self.loaded.row.round_began)
        ended = set(lines.filter(change__passing__moment="turn_end").values_list("number", flat=True))
        return bool(ended and ended - undone(ledger))

    def check_enemy_limit(self, existing: int, adding: int) -> None:
        limits.ENEMIES.check(existing, adding)

    def check_incoming_limit(self, existing: int) -> None:
        limits.INCOMING.check(existing)
