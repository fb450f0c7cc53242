"""The API's schemas for heroes and parties."""

from pydantic import BaseModel

from emberfall.models import SavedParty
from rules.emberfall import market
from rules.emberfall.enemies import Enemy
from rules.emberfall.fighting import blows
from rules.emberfall.fighting.state import Fight
from rules.emberfall.figures import Figures, figures_of
from rules.emberfall.gear import Item, Stack
from rules.emberfall.hero import Condition, Player
from rules.emberfall.party import Beat, Merchant, Party, Switches
from rules.emberfall.powers import Skill, Spell
from rules.emberfall.tales.offers import Offer, open_offers


class WeaponStrike(BaseModel):
    bonus: int
    die: int
    damage_bonus: int


class HeroFigures(BaseModel):
    """A hero's worked-out figures. `vitality` and `energy` are the maximums."""

    name: str
    folk: str
    calling: str
    level: int
    stats: dict[str, int]
    talents: list[str]
    vitality: int
    energy: int
    guard: int
    spell_difficulty: int | None
    strike: WeaponStrike
    spells: list[str]
    warnings: list[str]


class Member(HeroFigures):
    id: int
    played_by: Player
    vitality_left: int
    energy_left: int
    condition: Condition
    gear: list[Item]
    skills: list[str]
    # The uses left of each Knack, trait and skill that has a limit.
    uses_left: dict[str, int]
    talent_picks: int
    spell_picks: int


class ShownDeed(BaseModel):
    """A deed as a player sees it. Until it is earned its title is withheld, and a hidden deed's hint too."""

    key: str
    name: str
    hidden: bool
    hint: str | None
    title: str | None
    earned: bool


class ShownChoice(BaseModel):
    key: str
    label: str
    # For a test: its Talent and Difficulty, who would roll, and their chance.
    talent: str | None = None
    difficulty: int | None = None
    tester: str | None = None
    chance: float | None = None
    fight: bool = False


class ShownTale(BaseModel):
    key: str
    name: str
    scene: str
    text: str
    ending: str | None
    # The choices that are open now; none during a fight.
    choices: list[ShownChoice]


class PartySheet(BaseModel):
    id: str
    name: str
    level: int
    xp: int
    gold: int
    day: int
    breathers_left: int
    difficulty: str
    switches: Switches
    members: list[Member]
    pack: list[Stack]
    merchant: Merchant
    # What the merchant asks for each thing in stock, and offers for each in the pack.
    asking: dict[str, int]
    offering: dict[str, int]
    deeds: list[ShownDeed]
    own_spells: list[Spell]
    own_skills: list[Skill]
    own_enemies: list[Enemy]
    fight: Fight | None
    # The chance to hit each foe, by id, for the member whose turn it is.
    hit_chances: dict[int, float]
    log: list[Beat]
    tale: ShownTale | None = None


def hero_figures(figures: Figures) -> HeroFigures:
    hero = figures.hero
    return HeroFigures(
        name=hero.name,
        folk=hero.folk,
        calling=hero.calling,
        level=figures.party.level,
        stats=figures.stats,
        talents=[*hero.talents, *hero.trained],
        vitality=figures.max_vitality.total,
        energy=figures.max_energy.total,
        guard=figures.guard.total,
        spell_difficulty=figures.spell_difficulty if figures.casting else None,
        strike=WeaponStrike(bonus=figures.strike.total, die=figures.weapon.die, damage_bonus=figures.damage_bonus),
        spells=list(figures.spells),
        warnings=figures.warnings,
    )


def _member(figures: Figures) -> Member:
    hero = figures.hero
    limited = [*(gift.key for gift in figures.gifts if gift.uses), *figures.skills]
    return Member(
        **dict(hero_figures(figures)),
        id=hero.id,
        played_by=hero.played_by,
        vitality_left=figures.vitality,
        energy_left=figures.energy,
        condition=hero.condition,
        gear=hero.gear,
        skills=list(figures.skills),
        uses_left={key: figures.uses_left(key) for key in limited},
        talent_picks=figures.talent_picks,
        spell_picks=figures.spell_picks,
    )


def _hit_chances(party: Party) -> dict[int, float]:
    if not (fight := party.fighting):
        return {}
    figures = Figures(party, party.member(fight.turn))
    return {foe.id: float(blows.strike_check(figures, foe).chance) for foe in fight.standing}


def _choice(party: Party, offer: Offer) -> ShownChoice:
    shown = ShownChoice(key=offer.key, label=offer.label, fight=bool(offer.choice and offer.choice.fight))
    if trial := offer.trial:
        shown.talent, shown.difficulty = trial.subject, trial.difficulty
        shown.tester, shown.chance = offer.odds(party) or (None, None)
    return shown


def _tale(party: Party) -> ShownTale | None:
    if not (telling := party.tale):
        return None
    return ShownTale(
        key=telling.key,
        name=telling.tale.name,
        scene=telling.place.scene,
        text=telling.scene.text,
        ending=telling.scene.ending or None,
        choices=[_choice(party, offer) for offer in open_offers(party)],
    )


def party_sheet(saved: SavedParty, party: Party) -> PartySheet:
    deeds = [
        ShownDeed(
            key=key,
            name=deed.name,
            hidden=deed.hidden,
            hint=None if deed.secret else deed.hint,
            title=deed.title if deed.earned else None,
            earned=deed.earned,
        )
        for key, deed in party.deeds_in_order
    ]
    return PartySheet(
        id=saved.pk,
        name=party.name,
        level=party.level,
        xp=party.xp,
        gold=party.gold,
        day=party.day,
        breathers_left=party.breathers_left,
        difficulty=party.difficulty,
        switches=party.switches,
        members=[_member(figures) for figures in figures_of(party)],
        pack=list(party.pack),
        merchant=party.merchant,
        asking={item.key: market.asking_price(party, item) for item in market.stock(party)},
        offering={stack.item.key: market.offer(party, stack.item) for stack in party.pack if not stack.item.legendary},
        deeds=deeds,
        own_spells=list(party.own_spells.values()),
        own_skills=list(party.own_skills.values()),
        own_enemies=list(party.own_enemies.values()),
        fight=party.fight,
        tale=_tale(party),
        hit_chances=_hit_chances(party),
        log=list(party.log),
    )
