"""Arranges a fight's Board, which is what one member may see of it, for the templates."""

from dataclasses import dataclass
from functools import cached_property

from common.jinja import url
from encounters.loading import LoadedFight
from encounters.names import first_word, unless_shared
from rules.emberwatch.combat.board import Board, EnemyLine, HeroLine, PhaseLine
from rules.emberwatch.definitions import INSTINCTS, SKILLS
from rules.emberwatch.dice.roll_plans import Pairing


def in_words(pairing: Pairing) -> str:
    return f"{SKILLS[pairing.skill].name} + {INSTINCTS[pairing.instinct].name}"


@dataclass
class FightPanel:
    board: Board
    campaign_id: str
    is_gm: bool

    @classmethod
    def of(cls, fight: LoadedFight) -> "FightPanel":
        return cls(fight.board(), fight.campaign.pk, fight.member.is_gm)

    @property
    def order_url(self) -> str:
        return url("encounters:order", self.campaign_id)

    @property
    def pairing(self) -> str:
        return in_words(self.board.pairing) if self.board.pairing else ""

    @cached_property
    def phase(self) -> PhaseLine | None:
        return next((phase for phase in self.board.phases if phase.current), None)

    @cached_property
    def standing(self) -> list[EnemyLine]:
        return [enemy for enemy in self.board.enemies if enemy.up]

    @cached_property
    def fallen(self) -> list[EnemyLine]:
        return [enemy for enemy in self.board.enemies if not enemy.up]

    @cached_property
    def unrolled(self) -> list[HeroLine]:
        return [hero for hero in self.board.heroes if hero.initiative is None]

    @property
    def incoming(self) -> int:
        """How many hits and spells wait on the enemies that this member runs."""
        return sum(len(enemy.controls.incoming) for enemy in self.board.enemies if enemy.controls)

    def heroes_in(self, phase: PhaseLine) -> list[HeroLine]:
        return [hero for each in phase.fighters for hero in self.board.heroes if hero.id == each]

    def enemies_in(self, phase: PhaseLine) -> list[EnemyLine]:
        return [enemy for enemy in self.board.enemies if enemy.id in phase.fighters]

    @cached_property
    def short_names(self) -> dict[str, str]:
        """Each fighter's name for a chip: a character's first word, unless another shares it."""
        names = {each.id: each.name for each in (*self.board.heroes, *self.board.enemies)}
        return unless_shared(names, {hero.id: first_word(hero.name) for hero in self.board.heroes})

    @cached_property
    def down(self) -> set[str]:
        """The ids of the fighters who are known to have fallen."""
        heroes = {hero.id for hero in self.board.heroes if hero.body and hero.body.status != "up"}
        return heroes | {enemy.id for enemy in self.fallen}
