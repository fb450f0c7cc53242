"""Markers: what a contest or the GM leaves on a creature, such as Grappled or Prone. They change no figure."""

from rules.emberwatch.dice.pools import Total
from rules.values import Name, Value

MAX_MARKERS = 12
COMMON_MARKERS = ("Prone", "Grappled", "Disarmed", "Hidden", "Flying")


class Marker(Value):
    """A label on a creature, such as Prone. It stays until it is removed, or the fight or the scene ends."""

    name: Name
    # The total to match in order to break free, if it is a hold.
    to_beat: Total | None = None
    # It records something that is over at once, such as a push, and goes at the end of the creature's turn.
    brief: bool = False

    def is_named(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()
