"""Loads a campaign's party for a forecast. It only reads, so it takes no lock."""

from collections import defaultdict
from collections.abc import Sequence

from common import limits
from encounters.loading import LoadedFight
from rules.emberwatch.combat.squads import Squad, headcount
from rules.emberwatch.forecast.fighters import Tactics
from rules.emberwatch.forecast.forecasts import First, Matchup
from spells.models import SavedSpell


def matchup_of(loaded: LoadedFight, tactics: Tactics = "table", first: First = "rolled") -> Matchup:
    spells = defaultdict(list)
    for saved in SavedSpell.objects.filter(character__in=list(loaded.seats)):
        spells[saved.character_id].append(saved.spell)
    return Matchup(loaded.party, spells, loaded.campaign.rules, tactics, first, loaded.encounter)


def check_size(squads: Sequence[Squad]) -> None:
    limits.ENEMIES.check(0, headcount(squads))
