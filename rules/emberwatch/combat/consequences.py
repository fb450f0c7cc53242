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
    """A logged roll's record, now that a send has fixed its choices or changed whom it has reached."""

    roll: str
    record: Record


@dataclass(frozen=True)
class EnemyRolled:
    """An enemy's roll, for the roll log."""

    name: str
    record: Record
    hidden: bool
    # The id to log it under, if its hits name it.
    id: str = ""


@dataclass(frozen=True)
class AttackWithdrawn:
    """An enemy's attack is struck from the log, and its hits from the sheets, whether they wait or have landed."""

    roll: str


@dataclass(frozen=True)
class FallWithdrawn:
    """An enemy's fall was taken back, so the tokens that a Talent gained from it go too."""

    enemy: str


@dataclass(frozen=True)
class InitiativeCalled:
    """Every player is asked for this roll. Rolls made earlier do not count in this fight."""

    request: Request


@dataclass(frozen=True)
class InitiativeGiven:
    """A character is no longer asked for initiative. `record` is the roll to log, unless the GM typed a total."""

    character: str
    record: Record | None = None


@dataclass(frozen=True)
class InitiativeClosed:
    """Nobody is asked for initiative any more."""


@dataclass(frozen=True)
class RoundBegan:
    """Whatever is rolled or written from here on belongs to the new round."""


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
