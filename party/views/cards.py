"""What the party screen's card for each character shows."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from campaigns.models import Member
from characters.access import Seat
from characters.drafts import build_of
from party.reviews import News, news_by_ledger, party_xp
from rules.emberwatch.creation.build import Build
from rules.emberwatch.definitions import SKILLS

BEST_SKILLS_SHOWN = 4


@dataclass(frozen=True)
class Card:
    seat: Seat
    best: Sequence[tuple[str, int]] = ()
    # Set only for a draft.
    build: Build | None = None
    # For the GM alone: the XP by which they trail the party, and their lines since the last review.
    behind: int = 0
    news: News | None = None


def cards_for(member: Member, seats: Sequence[Seat], only: Collection[str] = ()) -> list[Card]:
    """The party's cards: active characters first, then drafts, then the dead and the retired.

    `only` has the ids of the characters to make cards for, if not all.
    """
    states = {seat.id: seat.state for seat in seats if seat.may_see and not seat.character.is_draft}
    earned = party_xp(list(states.values())) if member.is_gm else 0
    news = news_by_ledger(member.campaign) if member.is_gm and states else {}

    def card(seat: Seat) -> Card:
        if not seat.may_see:
            return Card(seat)
        if seat.character.is_draft:
            build = build_of(seat.character)
            return Card(seat, _best(build.rank), build)
        state = seat.state
        behind = max(0, earned - state.xp_earned) if state.active else 0
        return Card(seat, _best(state.ranks.__getitem__), behind=behind, news=news.get(seat.ledger.pk))

    def place(seat: Seat) -> int:
        return 1 if seat.id not in states else 0 if states[seat.id].active else 2

    return [card(seat) for seat in sorted(seats, key=place) if not only or seat.id in only]


def _best(rank_of: Callable[[str], int]) -> list[tuple[str, int]]:
    trained = [(skill.name, rank_of(key)) for key, skill in SKILLS.items() if rank_of(key) > skill.start_rank]
    return sorted(trained, key=lambda pair: -pair[1])[:BEST_SKILLS_SHOWN]
