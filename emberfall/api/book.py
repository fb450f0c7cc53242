"""API routes for Emberfall that need no party: the book, and previews of a hero."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from common.randomness import system_dice
from emberfall.api.sheets import HeroFigures, hero_figures
from rules.emberfall import definitions
from rules.emberfall.creation import READY_MADE, HeroBuild, review, roll_stats
from rules.emberfall.enemies import STARTER_ENEMIES, Enemy
from rules.emberfall.gear import GEAR, Item
from rules.emberfall.hero import Stats
from rules.emberfall.party import Switches
from rules.emberfall.powers import STARTER_SKILLS, STARTER_SPELLS, Skill, Spell
from rules.values import Refused, Whole

router = Router(tags=["emberfall"])


class HeroPreview(HeroBuild):
    xp: Annotated[Whole, Field(ge=0, le=10**9)] = 0
    switches: Switches = Switches()


@router.post("/emberfall/heroes/preview", response=HeroFigures)
def preview_hero(request: HttpRequest, hero: HeroPreview) -> HeroFigures:
    """Check a hero's build and return its figures, saving nothing. `stats` are given before the Folk bonus."""
    reviewed = review(hero, xp=hero.xp, switches=hero.switches)
    if reviewed.problems:
        raise Refused(*reviewed.problems)
    return hero_figures(reviewed.figures)


@router.post("/emberfall/heroes/roll-stats", response=Stats)
def roll_hero_stats(request: HttpRequest) -> Stats:
    return roll_stats(system_dice)


class EmberfallBook(BaseModel):
    folk: list[definitions.Folk]
    callings: list[definitions.Calling]
    knacks_and_traits: list[definitions.Gift]
    gear: list[Item]
    # The next four fields are unofficial content.
    spells: list[Spell]
    skills: list[Skill]
    enemies: list[Enemy]
    ready_made: list[HeroBuild]


@router.get("/emberfall/book", response=EmberfallBook)
def read_emberfall_book(request: HttpRequest) -> EmberfallBook:
    return EmberfallBook(
        folk=list(definitions.FOLK.values()),
        callings=list(definitions.CALLINGS.values()),
        knacks_and_traits=list(definitions.GIFTS.values()),
        gear=list(GEAR.values()),
        spells=list(STARTER_SPELLS.values()),
        skills=list(STARTER_SKILLS.values()),
        enemies=list(STARTER_ENEMIES.values()),
        ready_made=list(READY_MADE.values()),
    )
