"""What a character has left to do this round. These only remind: none of them stops a roll."""

from collections.abc import Sequence

from rules.emberwatch.combat.acting import check_can_act
from rules.emberwatch.combat.attack_options import ATTACK_NUMBERS
from rules.emberwatch.combat.encounters import Turn
from rules.emberwatch.combat.maneuvers import MANEUVERS
from rules.emberwatch.dice.records import Record
from rules.emberwatch.magic.spell_rolls import design_to_echo
from rules.emberwatch.sheet import Sheet
from rules.values import Refusal, Value
from rules.words import counted

SPELLS_A_ROUND = 1
FREE_ACTIONS = 1


class Allowance(Value):
    used: int
    most: int

    @property
    def left(self) -> int:
        return max(0, self.most - self.used)


class Reminders(Value):
    actions: Allowance
    reactions: Allowance
    spells: Allowance
    # The extra attack that Fast weapons earn has been made this turn.
    fast_used: bool
    # The name of last round's spell, if it can be echoed now.
    echo: str | None
    free_actions: Allowance = Allowance(used=0, most=FREE_ACTIONS)
    # The last two attacks were with Fast weapons, so a third takes no Action.
    fast_earned: bool = False
    sprinting: bool = False
    conditional: str = ""
    # Why the character can take no Action at all, if so.
    unable: str = ""

    def before(self, kind: str) -> list[str]:
        """List the warnings to show before a roll of this `kind`: "attack", "spell" or "echo"."""
        if self.unable:
            return []
        notes = []
        if self.sprinting:
            notes.append("You are Sprinting, which leaves room for nothing else this turn.")
        elif not (self.actions.left or (kind == "attack" and self.fast_earned)):
            most = counted(self.actions.most, "Action")
            notes.append(f"You have no Action left this turn: {self.actions.used} used, of {most}.")
        if kind == "attack" and self.fast_used:
            notes.append("Fast has given its extra attack already, and gives one a turn.")
        if kind != "attack" and not self.spells.left:
            notes.append("You have cast a spell this round already, and a round allows one.")
        if kind == "echo" and self.echo is None:
            notes.append("An echo repeats a spell of last round, and your latest was not cast then.")
        return notes


def _fast_run(records: Sequence[Record]) -> tuple[bool, bool]:
    """Whether Fast's extra attack has been made this turn, and whether it is earned and still to make."""
    run = 0
    for record in records:
        if record.fast_run:
            run += 1
        elif _takes_an_action(record):
            run = 0
        if run == ATTACK_NUMBERS["fast_attacks"]:
            return True, False
    return False, run == ATTACK_NUMBERS["fast_attacks"] - 1


def _takes_an_action(record: Record) -> bool:
    if record.maneuver:
        return not MANEUVERS[record.maneuver].follows_a_hit
    return record.kind in ("attack", "spell")


def reminders(sheet: Sheet, turn: Turn, this_round: Sequence[Record], last_round: Sequence[Record]) -> Reminders:
    """Work out what a character has used this round. The records are the character's own logged rolls, oldest first."""
    wounds = sheet.character.wounds
    fast_used, fast_earned = _fast_run(this_round)
    spells = sum(record.kind == "spell" for record in this_round) + turn.spells
    # A Defend that lasts until the next turn was paid for last round, until that turn begins.
    defended = wounds.defending and (turn.begun or sheet.rules.defend_lasts == "round")
    latest = next((record for record in reversed(last_round) if record.cast), None)
    echoes = latest is not None and not spells and not isinstance(design_to_echo(sheet, latest), Refusal)
    rolled = sum(map(_takes_an_action, this_round)) - fast_used
    used = rolled + turn.spells + defended + turn.actions_marked + max(0, sheet.character.actions_spent)
    most = sheet.actions.total + max(0, -sheet.character.actions_spent)
    unable, up = check_can_act(sheet.creature), sheet.status == "up"
    return Reminders(
        actions=Allowance(used=used, most=0 if unable else most),
        reactions=Allowance(used=wounds.dodged + turn.reactions, most=sheet.reactions.total if up else 0),
        spells=Allowance(used=spells, most=0 if unable else SPELLS_A_ROUND),
        free_actions=Allowance(used=turn.free_actions, most=FREE_ACTIONS if up else 0),
        fast_earned=fast_earned and not unable,
        sprinting=turn.sprinting,
        conditional=turn.conditional,
        unable=unable.message if unable else "",
        fast_used=fast_used,
        echo=latest.label if latest and echoes else None,
    )
