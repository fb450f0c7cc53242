"""Weighs each Talent that counts in a fight, in Soak boxes: Armored, the book's own, is worth 6.

python -m benchmarks.talents

Four like fighters all take the Talent, and the forecast plays them against enemies whom they beat half the time. Its
worth is the Soak that would win them as many fights. The forecast has no map and spends no uses, so a bonus that
holds only sometimes is played as always on, and counted for the share of a fight in which it would hold.
Control Rolls, contests and moving a hit are not weighed.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from benchmarks.timing import print_table
from rules.emberwatch.character import Character, Grant
from rules.emberwatch.combat.hits import DODGE_DICE
from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.definitions import PLAY
from rules.emberwatch.forecast.forecasts import Matchup
from rules.emberwatch.forecast.tuning import typical_party
from rules.emberwatch.modifiers import Modifier
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.effects import effects_of
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import TALENTS

LEVELS, FIGHTS, PARTY = (1, 5), 6000, 4
# A Talent that does nothing but fight should lie between the book's Air Strike and half as much again as Armored.
LEAST, MOST = 1.4, 9
A_DODGE = round(DODGE_DICE * 3.5)
A_HIT = 18
# The share of attacks or hits in which a situation holds, and of hits that are of one type other than Physical.
SOMETIMES, OF_ONE_TYPE = 1 / 3, 1 / 6
FIRST_OF_A_TURN = {"patient-aim", "quick-wrist"}
# How often a fighter loses HP or fells a foe in a fight.
TOKENS = 3
FIGHTS_A_REST = 2
COUNTED = ("hp", "soak", "resistance", "attack_dice", "attack_keep", "actions", "reactions")


@dataclass
class Scales:
    fighter: Character

    def fight(self, enemies, *modifiers):
        grants = tuple(Grant(reason="Weighed", modifier=modifier) for modifier in modifiers)
        sheet = Sheet(self.fighter.but(grants=grants, talents=()))
        return Matchup({str(place): sheet for place in range(PARTY)}).forecast(enemies, FIGHTS)

    @cached_property
    def enemies(self):
        """As many brutes as there are fighters, with the HP at which they win half the time."""
        attack = {"name": "Club", "dice": 6 + self.fighter.level // 2, "keep": 4}
        low, high = 5, 300
        while high - low > 1:
            hp = (low + high) // 2
            squads = [Squad(block={"name": "Brute", "hp": hp, "soak": 8, "attacks": [attack]}, count=PARTY)]
            low, high = (hp, high) if self.fight(squads).win > 0.5 else (low, hp)
        return squads

    @cached_property
    def wins_by_boxes(self):
        more = range(0, 41, 2)
        return [self.fight(self.enemies, Modifier(stat="soak", amount=boxes)).win for boxes in more], more

    @cached_property
    def rounds(self):
        return self.fight(self.enemies).rounds

    def boxes(self, **amounts):
        """The Soak that is as good as these bonuses together, always on."""
        modifiers = (
            Modifier(stat=stat, amount=amount, target="physical" * (stat == "resistance"))
            for stat, amount in amounts.items()
        )
        return float(np.interp(self.fight(self.enemies, *modifiers).win, *self.wins_by_boxes))

    def of_modifiers(self, talent):
        if not (counted := [each for each in talent.modifiers if each.stat in COUNTED]):
            return 0
        first, uses, share = counted[0], uses_in_a_fight(talent), 1
        if first.stat == "resistance":
            share = {"physical": 1, "elemental": 2 * OF_ONE_TYPE}.get(first.target, OF_ONE_TYPE)
            if uses:  # It stops that much of one hit, in place of a Dodge, if one of the right type comes.
                return uses * min(1, 2 * share) * self.boxes(hp=max(0, first.amount - A_DODGE))
        if uses and not effects_of(talent).lasts_scene:
            share = uses / (self.rounds * PLAY.actions)
        elif first.when:
            share *= 1 / PLAY.actions if talent.key in FIRST_OF_A_TURN else SOMETIMES
        return share * self.boxes(**{each.stat: each.amount for each in counted})

    def worth(self, talent):
        effects, uses = effects_of(talent), uses_in_a_fight(talent)
        worth = self.of_modifiers(talent)
        if effects.gives_action or effects.aimed == "order":
            worth += uses / self.rounds * self.boxes(actions=1)
        if effects.aimed == "dodge":
            worth += self.boxes(hp=round(uses * A_DODGE))
        if effects.stays_up:  # It lasts until the next hit, so it is as good as the HP of one.
            worth += uses * self.boxes(hp=A_HIT)
        return worth


def uses_in_a_fight(talent):
    if not talent.counters:
        return 0
    counter = talent.counters[0]
    return (counter.maximum or TOKENS) / counter.cost / (FIGHTS_A_REST if counter.resets == "rest" else 1)


def measure():
    scales = [Scales(typical_party(level).sheets["corra"].character) for level in LEVELS]
    rows = []
    for talent in (*TALENTS.values(), *STARTER_TALENTS.values()):
        if any(worths := [each.worth(talent) for each in scales]):
            mean = sum(worths) / len(worths)
            verdict = "light" if mean < LEAST else "heavy" if mean > MOST else ""
            also = any(each.stat not in COUNTED for each in talent.modifiers)
            notes = (verdict, "the book's" * (talent.source == "book"), "has other bonuses" * also)
            rows.append((mean, [talent.name, *(f"{each:.1f}" for each in worths), ", ".join(filter(None, notes))]))
    print_table(["Talent", *(f"Level {level}" for level in LEVELS), "Notes"], [row for _, row in sorted(rows)])


if __name__ == "__main__":
    measure()
