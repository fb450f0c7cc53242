"""The one way in which an encounter changes. Pages and the API both come here."""

from typing import Annotated, Literal, NamedTuple, get_args

from django.core.exceptions import PermissionDenied
from django.db import transaction
from pydantic import Field

from accounts.models import User
from campaigns.access import member_of
from campaigns.models import Member
from characters.writing import Outcome, lock_campaign
from common.events import publish
from encounters import initiative, roster, rounds, strikes, strip
from encounters.models import Fight
from encounters.scene import Order, Scene
from play.party import pass_for_party
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.moments import Moment
from rules.values import Refusal, Refused, Whole


class TakeBack(Order):
    """Takes back the change that made this revision, if it is the latest and touched no sheet."""

    type: Literal["undo"] = "undo"
    revision: Annotated[Whole, Field(ge=0, le=2**31)]

    def carry_out(self, scene: Scene) -> str:
        if self.revision != scene.fight.revision or scene.fight.previous is None:
            raise Refused(Refusal("too_late", "Only the latest change to an enemy can be undone, and that is not it."))
        scene.state = Encounter.model_validate(scene.fight.previous).with_party(scene.seats)
        return "Undone."


AnyOrder = (
    initiative.CallInitiative
    | initiative.RollInitiative
    | initiative.SetInitiative
    | rounds.Begin
    | rounds.FinishTurn
    | rounds.ReopenTurn
    | rounds.MarkUsed
    | rounds.EndPhase
    | rounds.NextRound
    | rounds.CloseScene
    | rounds.EndEncounter
    | roster.AddEnemy
    | roster.EditEnemy
    | roster.RemoveEnemy
    | roster.HurtEnemy
    | roster.HealEnemy
    | roster.RestoreEnemy
    | roster.EnemyDefends
    | roster.AfflictEnemy
    | roster.RelieveEnemy
    | roster.EnemyResists
    | roster.RollPool
    | strikes.MakeAttack
    | strikes.SendRoll
    | strikes.HitEnemy
    | strikes.Settle
    | strikes.SettleAll
    | strikes.DismissIncoming
    | TakeBack
)
ORDERS: dict[str, type[Order]] = {order.model_fields["type"].default: order for order in get_args(AnyOrder)}


class Result(NamedTuple):
    scene: Scene
    message: str
    # The revision to name in a TakeBack, if this member can give one.
    undo: int | None


@transaction.atomic
def give(user: User, campaign_id: str, order: Order) -> Result:
    lock_campaign(campaign_id)
    member = member_of(user, campaign_id)
    if order.gm_only and not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    scene = Scene(member)
    before, fight = scene.state, scene.fight
    message = order.carry_out(scene)
    if scene.state.stage != "setup":
        initiative.roll_for_groups(scene)
    rounds.begin_turns(scene)
    strip.follow(scene)
    fight.data, fight.revision = scene.state.model_dump(mode="json"), fight.revision + 1
    fight.previous = before.model_dump(mode="json") if order.undoable else None
    fight.save()
    publish(member.campaign.topic)
    return Result(scene, message, fight.revision if order.undoable and member.is_gm else None)


@transaction.atomic
def end_for_table(gm: Member, moment: Moment) -> list[Outcome]:
    """The party screen's End fight and End scene reach a running encounter too."""
    outcomes = pass_for_party(gm, moment)
    if Fight.objects.filter(campaign=gm.campaign, data__stage="running").exists():
        give(gm.user, gm.campaign_id, rounds.EndEncounter() if moment == "fight_end" else rounds.CloseScene())
    return outcomes
