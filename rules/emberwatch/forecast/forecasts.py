"""A forecast: the chances and costs of a fight, from playing it many times with the same dice each time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal, get_args

from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.forecast.fighters import Fighter, Tactics, character_fighter, enemy_fighter
from rules.emberwatch.house_rules import DEFAULT_RULES, HouseRules
from rules.emberwatch.magic.casting import Design
from rules.emberwatch.sheet import Sheet
from rules.values import Value, refuse

First = Literal["rolled", "party", "enemies"]
Danger = Literal["easy", "fair", "hard", "deadly"]
DANGERS: tuple[Danger, ...] = get_args(Danger)

FIGHTS = 2000
# With more fighters than this, fewer fights are played, in proportion.
FULL_SIZE = 30
DEADLY_WIN, HARD_DOWN, FAIR_DOWN = 0.8, 0.5, 0.1


class Prospect(Value):
    """One character's part of a forecast. `down` and `dies` are chances, and the costs are means."""

    id: str
    name: str
    down: float
    dies: float
    hp: int
    hp_lost: float
    soak: int
    soak_spent: float


class Outcome(Value):
    win: float
    anyone_down: float

    @property
    def band(self) -> Danger:
        if self.win < DEADLY_WIN:
            return "deadly"
        return "hard" if self.anyone_down >= HARD_DOWN else "fair" if self.anyone_down >= FAIR_DOWN else "easy"


class Forecast(Outcome):
    danger: Danger
    anyone_dies: float
    # The mean, and the chance of each length from 1 round up. In a fight under way, this round is the first.
    rounds: float
    lengths: tuple[float, ...]
    characters: tuple[Prospect, ...]
    # How it goes if either side acts first. Both are null once the fight has begun.
    party_first: Outcome | None
    enemies_first: Outcome | None
    # How many fights were played.
    fights: int

    @property
    def severity(self) -> float:
        """The danger on one scale: easy from 0 to 1, fair from 1 to 2, and so on to 4."""
        down, lost = self.anyone_down, 1 - self.win
        held = sum(max(0, each.hp) + each.soak for each in self.characters) or 1
        worn = min(1, sum(each.hp_lost + each.soak_spent for each in self.characters) / held)
        within = {
            "easy": (down / FAIR_DOWN + worn) / 2,
            "fair": (down - FAIR_DOWN) / (HARD_DOWN - FAIR_DOWN),
            "hard": ((down - HARD_DOWN) / (1 - HARD_DOWN) + lost / (1 - DEADLY_WIN)) / 2,
            "deadly": 1 - self.win / DEADLY_WIN,
        }
        return DANGERS.index(self.danger) + within[self.danger]


@dataclass(frozen=True)
class Matchup:
    """The party and settings from which forecasts are made. Sheets and saved spells are keyed by character id."""

    sheets: Mapping[str, Sheet]
    spells: Mapping[str, Sequence[Design]] = field(default_factory=dict)
    rules: HouseRules = DEFAULT_RULES
    tactics: Tactics = "table"
    first: First = "rolled"
    # The fight that is laid out or under way. Its summoned allies always count.
    encounter: Encounter = field(default_factory=Encounter)

    @cached_property
    def party(self) -> tuple[Fighter, ...]:
        pairing = self.encounter.pairing
        heroes = (
            character_fighter(key, sheet, self.spells.get(key, ()), self.tactics, pairing)
            for key, sheet in self.sheets.items()
        )
        allies = (enemy_fighter(each, self.tactics) for each in self.encounter.enemies if each.summoner and each.up)
        return (*heroes, *allies)

    def _fighters(self, squads: Iterable[Squad]) -> tuple[Fighter, ...]:
        enemies = ((Enemy(id="", name="", block=each.block, group=each.group), each.count) for each in squads)
        return tuple(fighter for enemy, count in enemies for fighter in [enemy_fighter(enemy, self.tactics)] * count)

    def forecast(self, squads: Iterable[Squad], fights: int = FIGHTS) -> Forecast:
        """Forecast a new fight against these enemies.

        Fewer `fights` give a rough answer, without `party_first` and `enemies_first`.
        """
        return _forecast(
            self.party, self._fighters(squads), self.first, self.tactics, self.rules, fights, fights >= FIGHTS
        )

    def from_here(self, joining: Iterable[Squad] = ()) -> Forecast:
        """Forecast the encounter from its present state, with any reinforcements that are `joining`."""
        encounter = self.encounter

        def placed(fighter: Fighter) -> Fighter:
            hero, turn = encounter.hero(fighter.id), encounter.turn(fighter.id)
            initiative = hero.initiative if hero else encounter.groups.get(fighter.group)
            return replace(
                fighter, initiative=initiative, has_acted=turn.ended, dodged=fighter.dodged or turn.reactions > 0
            )

        present = (enemy_fighter(each, self.tactics) for each in encounter.enemies if not each.summoner)
        enemies = tuple(map(placed, (*present, *self._fighters(joining))))
        begun = encounter.stage == "running"
        party, first = tuple(map(placed, self.party)), "rolled" if begun else self.first
        return _forecast(party, enemies, first, self.tactics, self.rules, FIGHTS, not begun)


@lru_cache(maxsize=128)
def _forecast(
    party: tuple[Fighter, ...],
    enemies: tuple[Fighter, ...],
    first: First,
    tactics: Tactics,
    rules: HouseRules,
    fights: int,
    weigh_initiative: bool,
) -> Forecast:
    import numpy as np

    from rules.emberwatch.forecast.playing import play

    heroes = [each for each in party if each.is_character]
    if not heroes:
        refuse("no_party", "A forecast needs a party, and this campaign has no active character yet.")
    if not enemies:
        refuse("no_enemies", "A forecast needs at least one enemy.")
    fights = min(fights, FIGHTS * FULL_SIZE // (len(party) + len(enemies))) if fights <= FIGHTS else fights
    extra = fights // 4 if weigh_initiative else 0
    played = play(party, enemies, [first] * fights + ["party"] * extra + ["enemies"] * extra, tactics, rules, seed=0)
    bodies, asked = played.bodies, slice(fights)
    anyone_down = np.asarray(bodies.fell[: len(heroes)].any(axis=0))

    def outcome(among: slice) -> Outcome:
        return Outcome(win=played.won[among].mean(), anyone_down=anyone_down[among].mean())

    whole = outcome(asked)
    by_first = {"party": slice(fights, fights + extra), "enemies": slice(fights + extra, None), first: asked}
    return Forecast(
        **dict(whole),
        danger=whole.band,
        anyone_dies=played.died[: len(heroes), asked].any(axis=0).mean(),
        rounds=played.rounds[asked].mean(),
        lengths=(np.bincount(played.rounds[asked])[1:] / fights).tolist(),
        characters=tuple(
            Prospect(
                id=hero.id,
                name=hero.name,
                down=bodies.fell[row, asked].mean(),
                dies=played.died[row, asked].mean(),
                hp=hero.hp,
                hp_lost=np.maximum(0, hero.hp - np.maximum(0, bodies.hp[row, asked])).mean(),
                soak=hero.boxes,
                soak_spent=bodies.boxes_spent[row, asked].mean(),
            )
            for row, hero in enumerate(heroes)
        ),
        party_first=outcome(by_first["party"]) if extra else None,
        enemies_first=outcome(by_first["enemies"]) if extra else None,
        fights=fights,
    )
