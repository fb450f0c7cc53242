"""The players and characters that the benchmarks use. Import it once Django is set up."""

import json
import random
import secrets
from dataclasses import dataclass

from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.sessions import BACKEND
from benchmarks.sites import ROOT
from campaigns.models import Campaign
from characters import drafts
from characters.access import seat_at
from characters.writing import act
from rules.emberwatch.creation.build import Build
from rules.emberwatch.definitions import GROWTH
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.growth.levels import rank_price
from rules.emberwatch.talents.starter import STARTER_TALENTS

BRIN = Build(**json.loads((ROOT / "tests/samples/brin.json").read_text()))
_TALENTS = [key for key, talent in STARTER_TALENTS.items() if not (talent.requires or talent.choice)]


@dataclass
class Player:
    user: User
    session: str
    character: str = ""

    @property
    def sheet(self):
        return f"/characters/{self.character}/"

    @property
    def offline(self):
        return reverse("sheets:offline", args=[self.character])

    @property
    def events(self):
        return reverse("live:character", args=[self.character])

    def ranks_to_buy(self):
        """List every rank left to buy, as a skill and its price, in an order in which they could be bought."""
        ranks = dict(seat_at(self.user, self.character).state.ranks)
        skills = [skill for skill, rank in ranks.items() for _ in range(rank, GROWTH.max_rank)]
        random.Random(self.user.pk).shuffle(skills)
        purchases = []
        for skill in skills:
            ranks[skill] += 1
            purchases.append((skill, rank_price(skill, ranks[skill])))
        return purchases

    def do(self, *actions):
        return act(self.user, self.character, *map(EMBERWATCH.read_action, actions))


@dataclass
class Table:
    campaign: str
    gm: Player
    players: list[Player]

    @property
    def screen(self):
        return f"/campaigns/{self.campaign}/"

    @property
    def events(self):
        return reverse("live:campaign", args=[self.campaign])


def newcomer():
    user, browser = User.objects.create_user(secrets.token_hex(8)), Client()
    browser.force_login(user, backend=BACKEND)
    return Player(user, browser.cookies["sessionid"].value)


def beginner():
    player = newcomer()
    player.character = drafts.create(player.user, BRIN.but(name=f"Brin {player.user.pk}")).id
    return player


def _affordable(purchases, xp):
    return [skill for skill, price in purchases if (xp := xp - price) >= 0]


def veteran(spending=1.0):
    """Make a level 10 character with every Talent picked and the share `spending` of its XP spent.

    No two have the same ranks and Talents.
    """
    player = beginner()
    state = player.do({"type": "award_xp", "amount": GROWTH.levels[-1]}).seat.state
    talents = random.Random(player.user.pk).sample(_TALENTS, state.pending.talents)
    skills = _affordable(player.ranks_to_buy(), state.xp_unspent * spending)
    player.do(
        *({"type": "pick_talent", "talent": key} for key in talents),
        *({"type": "raise_skill", "skill": key} for key in skills),
    )
    return player


def wealthy_veteran():
    player = veteran(spending=0.1)
    player.do({"type": "award_xp", "amount": 1000})
    return player


@transaction.atomic
def table_of(size, player=veteran):
    campaign, gm = Campaign.objects.create(name="The Long Road"), newcomer()
    campaign.members.create(user=gm.user, is_gm=True)
    players = [player() for _ in range(size)]
    for each in players:
        campaign.members.create(user=each.user)
        each.user.characters.update(campaign=campaign)
    return Table(campaign.pk, gm, players)
