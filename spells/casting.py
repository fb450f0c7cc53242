"""Casts a spell into the roll log. Pages and the API both come here."""

from typing import TypeVar

from django.db import transaction

from campaigns.models import Roll
from characters.access import Seat
from characters.rolls import amend, log_roll, visible_rolls
from characters.writing import act
from common.randomness import system_dice
from rules.emberwatch.actions.spells import left_by
from rules.emberwatch.actions.talent_effects import used_up_by
from rules.emberwatch.anyway import Anyway
from rules.emberwatch.combat.acting import check_can_act
from rules.emberwatch.growth.gains import strongest_magic
from rules.emberwatch.magic import spell_rolls
from rules.emberwatch.magic.casting import Circumstances, Design, damage_choices, quote
from rules.emberwatch.magic.spell_rolls import OwnDice
from rules.values import Line, Refusal, Refused, granted
from spells import spellbook

SomeDesign = TypeVar("SomeDesign", bound=Design)


class EchoOrder(OwnDice, Anyway):
    pass


class Moment(Circumstances, EchoOrder):
    hidden: bool = False


class CastOrder(Design, Moment):
    name: Line = ""


def _require_able(seat: Seat, order: OwnDice) -> None:
    unable = check_can_act(seat.require_actor().sheet.creature, "cast a spell")
    granted(order.unless_waived(unable, may_waive=seat.as_gm) if isinstance(order, Anyway) else unable)


def _followed_up(seat: Seat, roll: Roll, trigger: str = "") -> Roll:
    """Write a cast's effects on its caster, such as uses spent, a Lash or a lasting spell, to their ledger."""
    if actions := [*used_up_by(roll.record, seat.state), *left_by(roll.record, roll.pk, trigger, hidden=roll.hidden)]:
        outcome = act(seat.user, seat.id, *actions)
        seat.sheet = outcome.seat.sheet
        amend(roll, roll.record.but(spent=outcome.last_lines(len(actions))))
    return roll


def with_usual_damage(seat: Seat, design: SomeDesign) -> SomeDesign:
    """Give a spell that names no damage type the one that its caster last dealt, if its skill allows that."""
    if design.damage_type or "blast" not in design.effects:
        return design
    dealt = visible_rolls(seat.user).filter(character=seat.character, data__kind="spell", data__has_key="damage_type")
    latest, skill = dealt.first(), design.skill or strongest_magic(seat.state)
    usual = latest.record.damage_type if latest else None
    return design.but(damage_type=usual) if usual in damage_choices(seat.sheet, skill) else design


@transaction.atomic
def cast(seat: Seat, order: CastOrder) -> Roll:
    _require_able(seat, order)
    quoted = granted(quote(seat.sheet, with_usual_damage(seat, order), order))
    record = granted(spell_rolls.cast(quoted, order.name, order, system_dice))
    if order.name and order.damage_type and quoted.damage_type:
        spellbook.remember_damage_type(seat, order, order.name)
    return _followed_up(seat, log_roll(seat.user, record, character=seat.character, hidden=order.hidden), order.trigger)


def last_spell(seat: Seat) -> Roll | None:
    casts = visible_rolls(seat.user).filter(character=seat.character, data__kind="spell")
    return casts.exclude(data__has_key="taken_back").first()


def echoable(seat: Seat) -> Roll | None:
    latest = last_spell(seat) if seat.may_act and seat.sheet.bonuses("spell_echo") else None
    return latest if latest and not isinstance(spell_rolls.design_to_echo(seat.sheet, latest.record), Refusal) else None


@transaction.atomic
def echo(seat: Seat, own: OwnDice) -> Roll:
    _require_able(seat, own)
    latest = last_spell(seat)
    if latest is None:
        raise Refused(Refusal("nothing_to_echo", f"{seat.state.name} has cast no spell to echo."))
    record = granted(spell_rolls.echo(seat.sheet, latest.record, own, system_dice))
    return _followed_up(seat, log_roll(seat.user, record, character=seat.character, follows=latest))
