"""The server's source of random dice rolls."""

from secrets import randbelow


def system_dice(sides: int) -> int:
    """Roll one die with the operating system's randomness, so that no roll predicts the next."""
    return randbelow(sides) + 1
