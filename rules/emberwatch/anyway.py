"""The `anyway` field, with which the GM overrules a rule and a player accepts a warning."""

from pydantic import Field

from rules.values import Refusal, Value, Waivable


class Anyway(Value):
    """Base for a request that may be repeated with `anyway`."""

    anyway: bool = Field(
        False, exclude=True, description="Accepts a warning. From the GM, it also waives who can act and target limits."
    )

    def unless_waived(self, refusal: Refusal | None, *, may_waive: bool) -> Refusal | None:
        """Return the refusal, or None if the requester may waive it and has set `anyway`."""
        if refusal is None or not may_waive:
            return refusal
        return None if self.anyway else Waivable(refusal.code, refusal.message)
