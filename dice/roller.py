"""Makes and logs rolls, for a character or as a free pool in a campaign. Pages and the API both use it."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

from django.db import transaction
from django.shortcuts import get_object_or_404
from pydantic import Field

from accounts.models import User
from campaigns.models import Campaign, Member, Roll, RollCall
from characters.access import Seat
from characters.rolls import log_roll, visible_rolls
from characters.writing import act
from common.events import publish
from common.randomness import system_dice
from dice.calls import prompts_for
from rules.emberwatch.actions.gear import Reload, UseItem
from rules.emberwatch.actions.talent_effects import used_up_by
from rules.emberwatch.anyway import Anyway
from rules.emberwatch.combat.acting import check_can_act
from rules.emberwatch.dice.contests import Stakes
from rules.emberwatch.dice.pools import Faces, Pool
from rules.emberwatch.dice.records import Record
from rules.emberwatch.dice.roll_plans import Prepared, RollPlan, prepare
from rules.emberwatch.dice.rolling import going_on_from, make_roll, maneuver_of, pool_behind, resisting, with_rival
from rules.emberwatch.dice.taking_back import TAKEN_BACK
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.wealth.kits import kits_spent_on
from rules.values import Refusal, Refused, granted

Id = Annotated[str, Field(pattern=r"^[a-z0-9]{1,12}$")]


class RollOrder(RollPlan, Anyway):
    faces: Faces = ()
    hidden: bool = False
    # Ids of logged rolls: the previous one in an extended roll or a run of Fast attacks, and the one being opposed.
    follows: Id | None = None
    against: Id | None = None
    # The GM's request that this answers.
    call: Id | None = None


class Ready(NamedTuple):
    prepared: Prepared
    follows: Roll | None
    against: Roll | None
    call: RollCall | None

    def stakes(self, pool: Pool) -> Stakes | None:
        """Work out a pool's odds of success, counting the earlier rolls of an extended roll."""
        series = self.follows.record.series if self.follows else None
        so_far = series.attempts if series and not series.finished else ()
        rival = pool_behind(self.against.record) if self.against and self.prepared.plan.best_of > 1 else None
        return self.prepared.plan.stakes(pool, so_far, rival)


@dataclass(frozen=True)
class Roller:
    user: User
    campaign: Campaign | None
    seat: Seat | None = None

    @classmethod
    def for_character(cls, seat: Seat) -> Self:
        return cls(seat.user, seat.campaign, seat.require_actor())

    @classmethod
    def for_member(cls, member: Member) -> Self:
        """Make a Roller for free pools in a campaign, with no character."""
        return cls(member.user, member.campaign)

    at_table = for_member  # Its released name.

    @property
    def sheet(self) -> Sheet | None:
        return self.seat.sheet if self.seat else None

    def _logged(self, roll_id: str | None) -> Roll | None:
        roll = get_object_or_404(visible_rolls(self.user), campaign=self.campaign, pk=roll_id) if roll_id else None
        return granted(TAKEN_BACK if roll and roll.record.taken_back else roll)

    def call(self, call_id: str) -> RollCall:
        call = RollCall.objects.filter(pk=call_id, campaign=self.campaign).first()
        if call is None:
            raise Refused(Refusal("call_closed", "The GM is no longer asking for that roll."))
        return call

    def ready(self, order: RollOrder) -> Ready:
        plan = order.as_a(RollPlan)
        follows, against, call = self._logged(order.follows), self._logged(order.against), None
        if against:
            plan = resisting(against.record, plan)
        if follows:
            if follows.record.series.finished and follows.character_id != (self.seat and self.seat.id):
                raise Refused(Refusal("roll_finished", "That roll is settled, and only its roller can follow it up."))
            plan = granted(going_on_from(follows.record, plan))
        if order.call:
            call = self.call(order.call)
            plan = call.request.binding(plan)
        return Ready(granted(prepare(self.sheet, plan)), follows, against, call)

    @transaction.atomic
    def roll(self, order: RollOrder) -> Roll:
        prepared, follows, against, call = self.ready(order)
        if self.seat and (prepared.basis.attack or maneuver_of(prepared.plan)):
            unable = check_can_act(self.seat.sheet.creature, "attack")
            granted(order.unless_waived(unable, may_waive=self.seat.as_gm))
        record = granted(make_roll(prepared, order.faces, system_dice, follows.record if follows else None))
        record = record.but(spent=self._spend(prepared, record))
        roll = log_roll(
            self.user,
            with_rival(record, against.record, against.name) if against else record,
            character=self.seat.character if self.seat else None,
            campaign=self.campaign,
            # The opposing total is part of the record.
            hidden=order.hidden or (against is not None and against.hidden),
            follows=follows,
            call=call,
        )
        if call:
            prompts_for(call).filter(character=roll.character_id).delete()
            publish(f"character:{roll.character_id}")
        return roll

    def _spend(self, prepared: Prepared, record: Record) -> tuple[int, ...]:
        """Use up what the roll drew on: a weapon's load, a use of each kit and Talent, and a bargain's dice."""
        if self.seat is None:
            return ()
        weapon = prepared.basis.attack and prepared.basis.attack.carried
        is_fired = weapon and weapon.loaded and "reload" in weapon.item.tags
        fired = [Reload(item=weapon.id, loaded=False)] if weapon and is_fired else []
        kits = kits_spent_on(self.seat.state, prepared.switched_on) if prepared.plan.toggles else []
        used = [UseItem(item=kit.id, purpose=record.label[:200]) for kit in kits]
        actions = [*fired, *used, *used_up_by(record, self.seat.state)]
        return act(self.user, self.seat.id, *actions).last_lines(len(actions)) if actions else ()
