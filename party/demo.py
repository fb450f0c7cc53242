"""A sample campaign, three sessions in. It is played through the same writers as any other."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from campaigns import prose
from campaigns.models import Campaign
from characters import building, plans, shifting
from characters.access import seat_at
from characters.writing import act
from dice.roller import Roller, RollOrder
from encounters import saved_blocks
from encounters.writing import give_order
from party import campaign_setup, membership, notes, reviews, sessions, stash
from party.demo_encounters import prepare_encounters
from rules.emberwatch.actions.assets import GrantAsset
from rules.emberwatch.actions.shifts import ShiftOffer
from rules.emberwatch.combat.orders.roster import AddEnemy
from rules.emberwatch.combat.stat_blocks import EnemyAttack, StatBlock
from rules.emberwatch.creation.ready_made import READY_MADE
from rules.emberwatch.game import EMBERWATCH

NAME = "The Lanterns of Hollowmere"
GM = "demo-gm"
# Each player, and the ready-made character that they play.
PLAYERS = {"demo-ann": "brin", "demo-ben": "corra", "demo-cat": "oriel", "demo-dev": "pip", "demo-eli": "maud"}
# What each founder takes at levels 2 and 3: an Instinct point and two Talents.
LEVEL_PICKS = {
    "brin": (("kinship", "keen-nose", "steady-stitches"), ("perseverance", "deep-breath", "arcane-charm")),
    "corra": (("protection", "find-the-gap", "rising-temper"), ("kinship", "finishing-blow", "stout-heart")),
    "oriel": (("perseverance", "true-flight", "arcane-shaping"), ("innovation", "deep-breath", "far-sight")),
    "pip": (("kinship", "split-second", "market-wise"), ("curiosity", "stout-heart", "absent-minded-scholar")),
}
# The skills that each founder raises after each session. Brin is saving for his plan.
PURCHASES = {
    "brin": (("fortitude",), ("medicine",), ("awareness",)),
    "corra": (("willpower",), ("fortitude", "brawling"), ("wildcraft", "awareness")),
    "oriel": (("fortitude",), ("magical",), ("arcana", "willpower")),
    "pip": (("burglary",), ("thrown",), ("agility",)),
}
# What was found on the way: who holds it, its name and its tag.
ASSETS = (
    ("brin", "The lamplighter’s dry coat", "keepsake"),
    ("corra", "The ferryman’s gratitude", "favour"),
    ("oriel", "A jar of marsh-light", "curio"),
    ("pip", "The toll-keeper’s seal", "stolen"),
)
STASH = ("Six flasks of lantern oil", "A purse of toll pennies")
HANDOUT = notes.PageEdit(
    title="The list in the coat",
    text="Nine names in a careful hand. *Sedge*, *Old Marl* and *Tolliver* are struck through, and the fourth is "
    "*Underbough*. The damp has taken the other five.",
    revealed=True,
)
# The rolls of the session that is under way: who, the skill and the Instinct.
ROLLS = (
    ("maud", "medicine", "kinship"),
    ("pip", "burglary", "curiosity"),
    ("corra", "might", "protection"),
    ("brin", "sneak", "curiosity"),
    ("oriel", "arcana", "innovation"),
)
PROSE = {
    "pitch": "For as long as anyone remembers, nine lanterns have marked the safe road across the marsh. "
    "This autumn they are going out, one each week, and the lamplighter has not come home.",
    "tone": "A warm hearth with something cold just outside it.",
    "themes": "Old promises, small courage, and who keeps the light when nobody is paid to.",
    "conflicts": "The reed-cutters blame the toll-keepers. Something under the water is counting.",
    "character_fit": "Neighbours, debtors and the incurably curious. Everyone has lost someone to the marsh.",
    prose.NOTES: "The lamplighter is putting them out himself: each one wakes the Heron King a little more.",
}
RECAPS = (
    "The party followed the causeway to the third lantern, and found its wick neatly cut.",
    "A bargain with the toll-keeper went badly. Corra held the bridge while the others got the ferry loose.",
    "Under the drowned mill they found the lamplighter’s coat, still dry, and a list of nine names.",
)
WIGHT = StatBlock(
    name="Bog wight",
    hp=18,
    soak=5,
    speed=25,
    resistances={"physical": 2, "fire": -2},
    immunities=("poison",),
    attacks=(EnemyAttack(name="Claws", dice=5), EnemyAttack(name="Spit", dice=4, damage_type="acid", ranged=True)),
)
HERALD = StatBlock(
    name="Heron King’s herald",
    hp=45,
    soak=14,
    speed=40,
    dice=7,
    keep=4,
    resistances={"shadow": 4},
    attacks=(EnemyAttack(name="Beak", dice=7, keep=4, savage=True),),
    notes="Stands still as a reed until someone touches the lantern. Flees at half its HP.",
)


def build(users: dict[str, User]) -> Campaign:
    gm = campaign_setup.create(users[GM], campaign_setup.NewCampaign(name=NAME))
    campaign = campaign_setup.edit(gm.user, gm.campaign_id, campaign_setup.CampaignEdit(share_sheets=True)).campaign
    for field, text in PROSE.items():
        prose.save(gm, field, text, 0)
    cast: dict[str, tuple[User, str]] = {}

    def arrive(username: str) -> None:
        user, ready = users[username], READY_MADE[PLAYERS[username]]
        membership.join(user, campaign.invite)
        cast[ready.key] = user, building.create(user, ready.build, campaign_id=campaign.pk, concept=ready.concept).id

    def do(who: str, kind: str, **fields: Any) -> None:
        act(*cast[who], EMBERWATCH.read_action({"type": kind, **fields}))

    def play(number: int, **report: Any) -> None:
        played = timezone.localdate() - timedelta(weeks=len(RECAPS) + 1 - number)
        sessions.record(gm.user, campaign.pk, sessions.Report(recap=RECAPS[number - 1], played=played, **report))
        for who, bought in PURCHASES.items():
            for skill in bought[number - 1]:
                do(who, "raise_skill", skill=skill)

    def level_up(level: int) -> None:
        for who, levels in LEVEL_PICKS.items():
            instinct, *talents = levels[level - 2]
            do(who, "pick_instinct", instinct=instinct)
            for talent in talents:
                do(who, "pick_talent", talent=talent)

    *founders, newcomer = PLAYERS
    for username in founders:
        arrive(username)
    play(1, hours=3)
    do("corra", "shift_instinct", up="kinship", down="aggression", reason="She went back for the ferryman")
    play(2, hours=4, bonus=2, shifts=2)
    level_up(2)
    for _, character_id in cast.values():
        reviews.mark_reviewed(seat_at(gm.user, character_id))
    play(3, hours=3.5)
    level_up(3)
    do("brin", "shift_instinct", up="protection", down="curiosity", reason="One of the nine names was familiar")
    for who, name, tag in ASSETS:
        act(gm.user, cast[who][1], GrantAsset(name=name, tags=(tag,)))
    for name in STASH:
        stash.grant(gm.user, campaign.pk, stash.Loot(name=name))
    notes.write(gm.user, campaign.pk, HANDOUT)
    plans.add_goals(*cast["brin"], ["Awareness Keep 5", "the Far Range", "Veilcraft 3"])
    arrive(newcomer)
    building.begin(users[newcomer], "tamsin", campaign)

    sessions.start(gm.user, campaign.pk)
    for who, skill, instinct in ROLLS:
        Roller.for_character(seat_at(*cast[who])).roll(RollOrder(kind="skill", skill=skill, instinct=instinct))
    do("corra", "take_damage", amount=24, damage_type="physical", boxes=4, soak_roll=13)
    do("pip", "take_damage", amount=22, damage_type="poison", boxes=1, soak_roll=2)
    do("pip", "add_condition", condition="slowed", rounds=2)
    do("oriel", "add_condition", condition="inspired")
    do("pip", "raise_skill", skill="fortitude")
    bargain = ShiftOffer(occasion="bargain", up="aggression", down="protection", terms="The next blow finds its mark")
    shifting.offer(seat_at(gm.user, cast["corra"][1]), bargain)
    wight, herald = (saved_blocks.write(gm.user, campaign.pk, block).pk for block in (WIGHT, HERALD))
    give_order(gm.user, campaign.pk, AddEnemy(block=wight, count=3))
    give_order(gm.user, campaign.pk, AddEnemy(block=herald, group=2, shown="hidden"))
    prepare_encounters(gm.user, campaign.pk)
    return campaign
