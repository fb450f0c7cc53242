"""What an order causes outside the encounter. The rules only list these; their caller carries them out, in order."""

from dataclasses import dataclass

from rules.emberwatch.actions import Action
from rules.emberwatch.combat.hits import Hit
from rules.emberwatch.dice.records import Record
from rules.emberwatch.dice.roll_plans import Request
from rules.emberwatch.magic.spell_effects import SentSpell


@dataclass(frozen=True)
class CharacterActed:
    """An action to write to a character's ledger. The new state's sheet shows it already."""

    character: str
    action: Action


@dataclass(frozen=True)
class HitSent:
    """A hit that waits for a character's player to Soak it."""

    character: str
    hit: Hit


@dataclass(frozen=True)
class SpellSent:
    """Healing, a Condition or a hold that waits for a character's player to accept or resist it."""

    character: str
    spell: SentSpell


@dataclass(frozen=True)
class CharacterRolled:
    """A character's roll, for the roll log, and the id to log it under."""

    character: str
    record: Record
    id: str


@dataclass(frozen=True)
class RollAmended:
    """An updated record for a logged roll, after a send fixed its choices or changed its targets."""

    roll: str
    record: Record


@dataclass(frozen=True)
class EnemyRolled:
    """An enemy's roll, for the roll log."""

    name: str
    record: Record
    hidden: bool
    # The id to log the roll under, if its hits refer to it.
    id: str = ""


@dataclass(frozen=True)
class AttackWithdrawn:
    """An enemy's attack was taken back: it leaves the log, and its waiting or landed hits leave the sheets."""

    roll: str


@dataclass(frozen=True)
class FallWithdrawn:
    """An enemy's fall was taken back, so the tokens that a Talent gained from it go too."""

    enemy: str


@dataclass(frozen=True)
class InitiativeCalled:
    """The GM called for initiative, so every player is asked for this roll. Earlier rolls do not count."""

    request: Request


@dataclass(frozen=True)
class InitiativeGiven:
    """A character's initiative is set, so they are no longer asked for it.

    `record` is the roll to log, unless the GM typed a total.
    """

    character: str
    record: Record | None = None


@dataclass(frozen=True)
class InitiativeClosed:
    """The call for initiative is over, so no player is asked for it any more."""


@dataclass(frozen=True)
class RoundBegan:
    """A new round began. Later rolls and ledger lines belong to it."""


Consequence = (
    CharacterActed
    | HitSent
    | SpellSent
    | CharacterRolled
    | RollAmended
    | EnemyRolled
    | AttackWithdrawn
    | FallWithdrawn
    | InitiativeCalled
    | InitiativeGiven
    | InitiativeClosed
    | RoundBegan
)
