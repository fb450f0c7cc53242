"""The players and characters that the benchmarks use. Import it once Django is set up."""

import json
import random
import secrets
from dataclasses import dataclass

from django.db import transaction
from django.test import Client

from accounts.models import User
from benchmarks.sites import ROOT
from campaigns.models import Campaign
from characters import drafts
from characters.writing import act
from rules.emberwatch.build import Build
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.starter import STARTER_TALENTS
from rules.emberwatch.tables import GROWTH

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

    def do(self, *actions):
        return act(self.user, self.character, *map(EMBERWATCH.read_action, actions))


@dataclass
class Table:
    campaign: str
    gm: Player
    players: list[Player]


def newcomer():
    user, browser = User.objects.create_user(secrets.token_hex(8)), Client()
    browser.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return Player(user, browser.cookies["sessionid"].value)


def beginner():
    player = newcomer()
    player.character = drafts.create(player.user, BRIN.but(name=f"Brin {player.user.pk}")).id
    return player


def veteran(spare_xp=0):
    """Level 10, with every Talent picked. No two have quite the same ranks or Talents."""
    player = beginner()
    chance = random.Random(player.user.pk)
    state = player.do({"type": "award_xp", "amount": GROWTH.levels[-1]}).seat.state
    talents = chance.sample(_TALENTS, state.pending.talents)
    skills = chance.sample(list(state.ranks), 6)
    player.do(
        *({"type": "pick_talent", "talent": key} for key in talents),
        *({"type": "raise_skill", "skill": key} for key in skills),
        *[{"type": "award_xp", "amount": 1000}] * (spare_xp // 1000),
    )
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
