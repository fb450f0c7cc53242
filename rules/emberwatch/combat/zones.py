"""An enemy's zone: an ability that stays for some rounds, such as a wall of fire."""

from rules.emberwatch.combat.conditions import Rounds
from rules.emberwatch.combat.stat_blocks import EnemyAttack
from rules.emberwatch.dice.records import Record
from rules.values import Value

MAX_ZONES = 20


class Zone(Value):
    """One use of an enemy's ability, with the dice that were first rolled for it."""

    # The id of the zone's roll in the log.
    id: str
    attack: EnemyAttack
    record: Record
    # The total that resisting its Condition or marker must match.
    to_beat: int
    # The rounds left, counting this one.
    rounds: Rounds = 1
    # The fighters that it has reached this round.
    reached: tuple[str, ...] = ()
    # The roll that Dispelled it. It is kept until the round ends, as that roll can be taken back.
    dispelled_by: str = ""

    @property
    def name(self) -> str:
        return self.attack.name

    def yields_to(self, potency: int) -> bool:
        """Whether a Dispel of this Potency ends the zone. A zone that is not a spell cannot be Dispelled."""
        return self.attack.potency is not None and potency >= self.attack.potency


def a_round_older(zones: tuple[Zone, ...]) -> tuple[Zone, ...]:
    """Count the zones down by one round, and drop those that have run out or were Dispelled."""
    return tuple(
        each.but(rounds=each.rounds - 1, reached=()) for each in zones if each.rounds > 1 and not each.dispelled_by
    )
