"""What a character has left to do this round. These only remind: none of them stops a roll."""

from collections.abc import Sequence

from rules.emberwatch.combat.attack_options import ATTACK_NUMBERS
from rules.emberwatch.combat.encounters import Turn
from rules.emberwatch.dice.records import Record
from rules.emberwatch.magic.spell_rolls import design_to_echo
from rules.emberwatch.sheet import Sheet
from rules.values import Refusal, Value
from rules.words import counted

SPELLS_A_ROUND = 1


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

    def before(self, kind: str) -> list[str]:
        """What to bear in mind before an "attack", a "spell" or an "echo"."""
        notes = []
        if not self.actions.left:
            most = counted(self.actions.most, "Action")
            notes.append(f"You have no Action left this turn: {self.actions.used} used, of {most}.")
        if kind == "attack" and self.fast_used:
            notes.append("Fast has given its extra attack already, and gives one a turn.")
        if kind != "attack" and not self.spells.left:
            notes.append("You have cast a spell this round already, and a round allows one.")
        if kind == "echo" and self.echo is None:
            notes.append("An echo repeats a spell of last round, and your latest was not cast then.")
        return notes


def reminders(sheet: Sheet, turn: Turn, this_round: Sequence[Record], last_round: Sequence[Record]) -> Reminders:
    """Work out what a character has used this round. The records are the character's own logged rolls, oldest first."""
    wounds = sheet.character.wounds
    attacks = [record for record in this_round if record.kind == "attack"]
    fast_used = any(record.fast_run == ATTACK_NUMBERS["fast_attacks"] for record in attacks)
    spells = sum(record.kind == "spell" for record in this_round) + turn.spells
    # A Defend that lasts until the next turn was paid for last round, until that turn begins.
    defended = wounds.defending and (turn.begun or sheet.rules.defend_lasts == "round")
    latest = next((record for record in reversed(last_round) if record.cast), None)
    echoes = latest is not None and not spells and not isinstance(design_to_echo(sheet, latest), Refusal)
    return Reminders(
        actions=Allowance(used=len(attacks) - fast_used + spells + defended + turn.actions, most=sheet.actions.total),
        reactions=Allowance(used=wounds.dodged + turn.reactions, most=sheet.reactions.total),
        spells=Allowance(used=spells, most=SPELLS_A_ROUND),
        fast_used=fast_used,
        echo=latest.label if latest and echoes else None,
    )
