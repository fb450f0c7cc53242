"""Loads a campaign's party for a forecast. It only reads, so it locks nothing in the database."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from common import limits
from common.queues import Queue
from encounters.loading import LoadedFight
from rules.emberwatch.combat.squads import Squad, headcount
from rules.emberwatch.forecast.fighters import Tactics
from rules.emberwatch.forecast.forecasts import FIGHTS, First, Forecast, Matchup
from spells.models import SavedSpell

QUEUE = Queue(limits.FORECASTS, limits.FORECASTS_WAITING)


class QueuedMatchup(Matchup):
    """A Matchup whose forecasts wait in a queue shared by all campaigns, so that many at once do not slow play."""

    def forecast(self, squads: Iterable[Squad], fights: int = FIGHTS) -> Forecast:
        with QUEUE.turn():
            return super().forecast(squads, fights)

    def from_here(self, joining: Iterable[Squad] = ()) -> Forecast:
        with QUEUE.turn():
            return super().from_here(joining)


def matchup_of(loaded: LoadedFight, tactics: Tactics = "table", first: First = "rolled") -> Matchup:
    spells = defaultdict(list)
    for saved in SavedSpell.objects.filter(character__in=list(loaded.seats)):
        spells[saved.character_id].append(saved.spell)
    return QueuedMatchup(loaded.party, spells, loaded.campaign.rules, tactics, first, loaded.encounter)


def check_size(squads: Sequence[Squad]) -> None:
    limits.ENEMIES.check(0, headcount(squads))
