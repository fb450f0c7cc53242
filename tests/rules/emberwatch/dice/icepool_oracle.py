"""Roll, Surge, Keep written for icepool, which shares no code or method with the product's odds."""

import icepool


class SurgeKeep(icepool.MultisetEvaluator):
    """Sees faces from six down, carrying the total so far and how many dice may still be kept."""

    def __init__(self, keep, savage=False):
        self.keep = keep
        self.savage = savage

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, self.keep

    def next_state(self, state, order, face, count):
        total, room = state
        if face == 6:
            room += count
            total += 2 * count * self.savage
        kept = min(room, count)
        return total + face * kept, room - kept

    def final_outcome(self, state, order, outcomes, *sizes):
        return state[0]


def icepool_die(dice, keep, savage=False):
    return SurgeKeep(keep, savage).evaluate(icepool.d6.pool(dice))
