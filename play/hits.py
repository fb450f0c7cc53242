"""Taking a hit in steps: it waits, its Soak dice are rolled and stored, and then it lands, with or without a Dodge."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from campaigns.models import Roll
from characters import prompts
from characters.access import Seat
from characters.incoming import ROLLED, WAITING
from characters.models import Prompt
from characters.rolls import log_roll
from characters.writing import Outcome, act, locked_seat
from common.randomness import system_dice
from rules.emberwatch.actions.wounds import LandBlow
from rules.emberwatch.combat.hits import Blow, Guard, Hit, Reaction
from rules.emberwatch.combat.soaking import boxes_against, prepare_soak
from rules.values import ANSWERED, Refusal, Refused, granted


def waiting_hit(seat: Seat, prompt_id: str) -> Hit:
    return Hit.model_validate(prompts.find(seat, prompt_id, WAITING).data)


def rolled_hit(seat: Seat) -> Prompt | None:
    return seat.require_actor().character.prompts.filter(kind=ROLLED).first()


def actor_seat(user: User, character_id: str) -> Seat:
    """Lock a character until the transaction ends, and check that the user may act for it."""
    return locked_seat(user, character_id).require_sight().require_actor()


@transaction.atomic
def roll_soak(user: User, character_id: str, hit: Hit | str, guard: Guard) -> Prompt:
    """Roll Soak against a new hit, or one that waits, given by its id.

    The dice go to the log at once, so none is rerolled unseen.
    """
    seat = actor_seat(user, character_id)
    if rolled_hit(seat):
        raise Refused(Refusal("hit_unfinished", "The Soak dice of an earlier hit are rolled. Apply that one first."))
    waited = isinstance(hit, str)
    if isinstance(hit, str):
        hit = Hit.model_validate(prompts.take(seat, hit, WAITING).data)
    blow = granted(granted(prepare_soak(seat.sheet.creature, hit, guard, seat.sheet.rules)).roll(system_dice))
    prompt = prompts.send(seat.character, ROLLED, blow.but(waited=waited).model_dump(mode="json"))
    for record in blow.records():
        log_roll(user, record, character=seat.character)
    return prompt


def dice_for(rolled: Prompt) -> QuerySet[Roll]:
    """The logged Soak and Vulnerable dice of a hit that has yet to land, newest first."""
    return Roll.objects.filter(character=rolled.character_id, data__kind="soak", created__gte=rolled.created)


@transaction.atomic
def soak_as_suggested(user: User, character_id: str, prompt_id: str) -> tuple[Roll | None, Outcome | None]:
    """Roll the suggested Soak against a hit that waits, and land it unless a Dodge could still help.

    It returns the Soak roll, if there were dice, and the outcome, if the hit landed.
    """
    seat = actor_seat(user, character_id)
    guard = Guard(boxes=boxes_against(seat.sheet.creature, waiting_hit(seat, prompt_id), rules=seat.sheet.rules))
    rolled = roll_soak(user, character_id, prompt_id, guard)
    dice = dice_for(rolled).first()
    if Blow.model_validate(rolled.data).is_worth_dodging(seat.sheet.creature, seat.sheet.reactions.total):
        return dice, None
    return dice, land(user, character_id, rolled.pk, Reaction())


@transaction.atomic
def soak_all(user: User, character_id: str) -> list[Outcome]:
    """Land every hit that waits, each with the suggested Soak and a Dodge if that helps. It stops at a death."""
    seat, outcomes = actor_seat(user, character_id), []
    while seat.state.active and (prompt := rolled_hit(seat) or seat.character.prompts.filter(kind=WAITING).first()):
        if prompt.kind == ROLLED:
            dodge = Blow.model_validate(prompt.data).is_worth_dodging(seat.sheet.creature, seat.sheet.reactions.total)
            outcome: Outcome | None = land(user, character_id, prompt.pk, Reaction(dodge=dodge))
        else:
            _, outcome = soak_as_suggested(user, character_id, prompt.pk)
        if outcome:
            seat = outcome.seat
            outcomes.append(outcome)
    return outcomes or granted(ANSWERED)


@transaction.atomic
def land(user: User, character_id: str, prompt_id: str, reaction: Reaction) -> Outcome:
    rolled = prompts.take(actor_seat(user, character_id), prompt_id, ROLLED)
    blow, dice = Blow.model_validate(rolled.data), list(dice_for(rolled))
    outcome = act(user, character_id, LandBlow(blow=blow, dodge=reaction.dodge, dodge_roll=reaction.dodge_roll))
    for roll in dice:
        if roll.record.entry is None:
            Roll.objects.filter(pk=roll.pk).update(data=roll.data | {"entry": outcome.receipt.entry})
    return outcome
