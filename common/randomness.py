"""The server's dice."""

from secrets import randbelow


def system_dice(sides: int) -> int:
    """A `rules.values.Dice` on the operating system's randomness, so that no roll predicts the next."""
    return randbelow(sides) + 1
