"""Casts a spell into the roll log. Pages and the API both come here."""

from campaigns.models import Roll
from characters.access import Seat
from characters.rolls import log_roll, visible_rolls
from common.randomness import system_dice
from rules.emberwatch.magic import spell_rolls
from rules.emberwatch.magic.casting import Circumstances, Design, quote
from rules.emberwatch.magic.spell_rolls import OwnDice
from rules.values import Line, Refusal, Refused, granted


class Moment(Circumstances, OwnDice):
    hidden: bool = False


class CastOrder(Design, Moment):
    name: Line = ""


def cast(seat: Seat, order: CastOrder) -> Roll:
    quoted = granted(quote(seat.require_actor().sheet, order, order))
    record = granted(spell_rolls.cast(quoted, order.name, order, system_dice))
    return log_roll(seat.user, record, character=seat.character, hidden=order.hidden)


def last_spell(seat: Seat) -> Roll | None:
    return visible_rolls(seat.user).filter(character=seat.character, data__kind="spell").first()


def echoable(seat: Seat) -> Roll | None:
    latest = last_spell(seat) if seat.may_act and seat.sheet.bonuses("spell_echo") else None
    return latest if latest and not isinstance(spell_rolls.design_to_echo(seat.sheet, latest.record), Refusal) else None


def echo(seat: Seat, own: OwnDice) -> Roll:
    latest = last_spell(seat.require_actor())
    if latest is None:
        raise Refused(Refusal("nothing_to_echo", f"{seat.state.name} has cast no spell to echo."))
    record = granted(spell_rolls.echo(seat.sheet, latest.record, own, system_dice))
    return log_roll(seat.user, record, character=seat.character, follows=latest)
