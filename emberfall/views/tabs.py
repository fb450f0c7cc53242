"""The party screen, a hero's sheet, the shop, the Legend and the settings."""

from django.http import Http404, HttpRequest

from emberfall import tales
from emberfall.models import SavedParty
from emberfall.views.frame import Context, party_page
from rules.emberfall import market
from rules.emberfall.definitions import STATS, TALENTS, TIERS
from rules.emberfall.figures import at_each_level, figures_of
from rules.emberfall.gear import GEAR, SLOTS
from rules.emberfall.party import Party
from rules.emberfall.story_tests import Trial


@party_page("emberfall/party.html")
def party_screen(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    return {
        "titles": [deed.title for _, deed in party.deeds_in_order if deed.earned],
        "lucky": any(each.lucky for each in figures_of(party)),
        "beats": party.log[:-4:-1],
    }


@party_page("emberfall/hero.html")
def hero_sheet(request: HttpRequest, saved: SavedParty, party: Party, member: int) -> Context:
    figures = next((each for each in figures_of(party) if each.hero.id == member), None)
    if figures is None:
        raise Http404
    hero, casting = figures.hero, figures.hero.its_calling.casting
    checks = {key: Trial.model_validate({"subject": key}).check_for(figures) for key in TALENTS}
    return {
        "figures": figures,
        "hero": hero,
        "stats": [(stat, figures.stats[key]) for key, stat in STATS.items()],
        "talents": [(talent, hero.has_talent(key), checks[key]) for key, talent in TALENTS.items()],
        "gifts": [
            (gift, figures.has(gift.key), figures.uses_left(gift.key), gift.uses_at(party.level))
            for gift in figures.gifts
        ],
        "skills": [(skill, figures.uses_left(key)) for key, skill in figures.skills.items()],
        "tiers": [(TIERS[key], level) for key, level in casting.unlocks.items()] if casting else [],
        "to_learn": {key: spell for key, spell in figures.spells_in_reach.items() if key not in figures.spells},
        "spare_gear": [stack.item for stack in party.pack if stack.item.kind in SLOTS],
        "levels": at_each_level(party, hero),
    }


@party_page("emberfall/shop.html")
def shop(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    prices = ((item, market.asking_price(party, item)) for item in market.stock(party))
    return {
        "stock": [(item, price, price - party.gold) for item, price in prices],
        "pack": [(stack, market.offer(party, stack.item)) for stack in party.pack],
        "trades": {key: name for key, (name, _) in market.TRADES.items()},
        "trade": market.TRADES[party.merchant.trade][0],
        "gear": [(item, market.value(party, item)) for item in GEAR.values() if item.kind != "service"],
        "slots": SLOTS,
    }


@party_page("emberfall/legend.html")
def legend(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    bearers = {item.key: hero for hero in party.members for item in hero.gear}
    taught = {key for hero in party.members for key in hero.skills}
    return {
        "skills": [
            (each.hero, skill, each.uses_left(key)) for each in figures_of(party) for key, skill in each.skills.items()
        ],
        "untaught": {key: skill for key, skill in party.skills.items() if key not in taught},
        "legendary": [(item, bearers.get(item.key)) for item in party.legendary_gear],
        "bases": [item for item in GEAR.values() if item.kind in SLOTS],
        "training": [(hero, TALENTS[key]) for hero in party.members for key in hero.trained],
        "talents": TALENTS.values(),
        "tales": tales.listed(saved.owner_id),
    }


@party_page("emberfall/settings.html")
def party_settings(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    return {}
