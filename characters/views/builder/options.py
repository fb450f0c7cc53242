"""The options that each step of the builder shows, and why any of them cannot be taken."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from django.http import QueryDict

from characters.views.builder.dice_lesson import lesson
from compendium.books import SearchableBook
from compendium.kinds import Card
from compendium.search import search
from rules.emberwatch.character import KEEP_TARGETS
from rules.emberwatch.creation import drafting
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import SPREADS, check_starting_item, spread_group
from rules.emberwatch.creation.roles import talents_for_skills
from rules.emberwatch.definitions import CATEGORIES, CORE_SKILLS, CREATION, INSTINCTS, SIZES, SKILLS, Skill
from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.growth.gains import Gain, keep_gain, rank_gain
from rules.emberwatch.growth.goals import times_taken
from rules.emberwatch.growth.levels import rank_price, ranks_price
from rules.emberwatch.magic.components import EFFECTS, FORMS, RANGES
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.starter import ANIMALS
from rules.emberwatch.talents.talent import CHOICES
from rules.emberwatch.wealth.items import DEFAULT_MAGICAL_DAMAGE, ITEMS, TAG_HELP, CarriedItem, Item
from rules.values import Refusal

Context = dict[str, Any]
MOST_SUGGESTIONS = 6
TALENTS_A_PAGE = 10


class Buy(NamedTuple):
    """One row of the Spend XP step: a rank or a Keep, with the price and effect of raising it."""

    key: str
    name: str
    now: int
    is_bought: bool
    price: int
    # What the step up does to the odds: in full, and in a few words.
    odds: str
    brief: str
    refusal: Refusal | None


class Draft(NamedTuple):
    build: Build
    book: SearchableBook
    sheet: Sheet
    query: QueryDict


class Carried(NamedTuple):
    key: str
    # None for one that is no longer on offer.
    item: Item | None = None
    damage_type: str = ""
    room_for_another: bool = False


class Offer(NamedTuple):
    item: Item
    is_taken: bool
    refusal: Refusal | None
    # What this character would roll with a weapon.
    attack: Pool | None


def _species(draft: Draft) -> Context:
    hits = search(draft.book.talents, {}, species=draft.build.species, per_page=MOST_SUGGESTIONS).hits
    return {"animals": ANIMALS, "sizes": SIZES.values(), "suited": [hit.entry for hit in hits if hit.suggested]}


def _instincts(draft: Draft) -> Context:
    rows = [(instinct, draft.build.instincts.get(key, 0)) for key, instinct in INSTINCTS.items()]
    return {
        "instincts": rows,
        "scale": tuple(range(CREATION.max_instinct + 1)),
        "lesson": lesson(draft.query.get("dice", "")),
    }


def _skills(draft: Draft) -> Context:
    build = draft.build

    def row(skill: Skill) -> tuple[Skill, int, tuple[int, ...], str]:
        rank, free = build.rank(skill.key), build.free_rank(skill.key)
        if build.method == "preset":
            scale = tuple(sorted({skill.start_rank, *SPREADS[spread_group(skill.key)]}))
            return skill, free, scale, f"{rank} with XP" if rank > free else ""
        price = ranks_price(skill.key, free, rank)
        return skill, rank, tuple(range(skill.start_rank, CREATION.max_rank + 1)), f"{price} XP" if price else ""

    return {
        "groups": [
            (category, [row(skill) for skill in SKILLS.values() if skill.category == key])
            for key, category in CATEGORIES.items()
        ]
    }


def _keep(draft: Draft) -> Context:
    build = draft.build
    skills = (skill for key, skill in SKILLS.items() if key in CORE_SKILLS or key in build.keep_picks)
    rows = [(skill, build.rank(skill.key), skill.key in build.keep_picks) for skill in skills]
    return {"skills": sorted(rows, key=lambda row: -row[1])}


def _xp(draft: Draft) -> Context:
    build, sheet, xp_left = draft.build, draft.sheet, draft.build.xp_left

    def odds(gain: Gain | Refusal | None) -> tuple[str, str]:
        return (gain.effect, gain.brief) if isinstance(gain, Gain) else ("", "")

    def rank(key: str) -> Buy:
        now, refusal = build.rank(key), drafting.check_next_rank(build, key, xp_left)
        effect = odds(rank_gain(sheet, key) if now < CREATION.max_rank else None)
        return Buy(key, SKILLS[key].name, now, now > build.free_rank(key), rank_price(key, now + 1), *effect, refusal)

    def keep(key: str) -> Buy:
        now, refusal = build.keep(key), drafting.check_next_keep(build, sheet.character, key, xp_left)
        is_open = refusal is None or refusal.code == "not_enough_xp"
        price, effect = drafting.next_keep_price(build, key), odds(keep_gain(sheet, key) if is_open else None)
        return Buy(key, KEEP_TARGETS[key], now, now > build.free_keep(key), price, *effect, refusal)

    keeps = [keep(key) for key in KEEP_TARGETS if key in CORE_SKILLS or key in build.learned or key in build.keeps]
    return {
        "ranks": [
            (category, [rank(skill.key) for skill in SKILLS.values() if skill.category == key])
            for key, category in CATEGORIES.items()
        ],
        "open_keeps": [buy for buy in keeps if buy.odds or buy.is_bought],
        "capped_keeps": [buy for buy in keeps if not (buy.odds or buy.is_bought)],
    }


def _talents(draft: Draft) -> Context:
    build, talents = draft.build, draft.book.talents
    return {
        "held": [(f"{at}-{pick.talent}", pick, talents.get(pick.talent)) for at, pick in enumerate(build.talents)],
        "results": search(
            talents,
            draft.query,
            only=lambda card: times_taken(draft.sheet.character, card.key) < card.max_times,
            held=draft.sheet.character.talents,
            character=draft.sheet.character,
            species=build.species,
            for_skills=talents_for_skills(draft.sheet.character),
            per_page=TALENTS_A_PAGE,
        ),
    }


def _magic(draft: Draft) -> Context:
    build = draft.build
    known = {*build.components, *CREATION.free_components}
    kinds = (
        ("Effects", "What a spell does.", EFFECTS),
        ("Forms", "Its shape.", FORMS),
        ("Ranges", "How far it reaches. They are learned in order.", RANGES),
    )
    return {
        "kinds": [
            (
                title,
                about,
                [
                    (one, one.key in known, None if one.key in known else drafting.check_next_component(build, one.key))
                    for one in table.values()
                ],
            )
            for title, about, table in kinds
        ]
    }


def _gear(draft: Draft) -> Context:
    build, items = draft.build, draft.book.items

    def carried(key: str) -> Carried:
        if (item := items.get(key)) is None:
            return Carried(key)
        damage_type = build.damage_types.get(key) or item.damage_type or DEFAULT_MAGICAL_DAMAGE
        return Carried(key, item, damage_type, item.kind == "weapon" and not drafting.check_next_item(build, item))

    def offer(item: Item) -> Offer:
        attack = _attack_with(item, draft) if item.skill else None
        return Offer(item, item.key in build.gear, drafting.check_next_item(build, item), attack)

    by_slot, too_dear = defaultdict(list), []
    for item in filter(None, map(items.get, ITEMS)):
        slot = drafting.slot_of(item)
        if check_starting_item(item, slot):
            too_dear.append(item)
        else:
            by_slot[slot].append(offer(item))
    offered = {each.item.key for offers in by_slot.values() for each in offers}
    homebrew = search(items, draft.query, only=_is_homebrew_gear, per_page=12)
    hits = [replace(hit, refusal=drafting.check_next_item(build, hit.entry)) for hit in homebrew.hits]
    return {
        "offers_by_slot": dict(by_slot),
        "too_dear": too_dear,
        "results": replace(homebrew, hits=hits),
        # Weapons get their own row, for their options. Other gear is dropped from its row among the offers, if any.
        "carried": [carried(key) for key in build.gear if key in build.weapons or key not in offered],
        "arms_left": CREATION.arms - len(build.weapons) - bool(build.shield),
        "kits_left": CREATION.kits - len(build.kits),
        "damage_types": CHOICES["non-physical"],
        "tags": TAG_HELP,
    }


def _attack_with(weapon: Item, draft: Draft) -> Pool:
    held = CarriedItem(id=1, item=weapon, place="hand")
    sheet = Sheet(draft.sheet.character.but(items=(held,)), draft.sheet.rules)
    pools = (attack.recipe.pool for attack in sheet.attacks if attack.carried)
    return max(pools, key=lambda pool: pool.dice)


def _is_homebrew_gear(card: Card) -> bool:
    return card.source != "book" and not {"magic", "personal"} & set(card.types)


def _review(draft: Draft) -> Context:
    lines = (line for line in draft.sheet.skills.values() if line.rank)
    return {
        "skills": sorted(lines, key=lambda line: (line.skill.category != "core", -line.rank)),
        "has_gaps": drafting.has_gaps(draft.build),
    }


OPTIONS: dict[str, Callable[[Draft], Context]] = {
    "concept": lambda draft: {"personal_items": "\n".join(draft.build.personal_items)},
    "species": _species,
    "instincts": _instincts,
    "skills": _skills,
    "keep": _keep,
    "xp": _xp,
    "talents": _talents,
    "magic": _magic,
    "gear": _gear,
    "review": _review,
}
