"""The party screen's cards, cached because the screen is redrawn at every change and most cards stay the same."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Member
from characters.access import Seat
from characters.drafts import build_of
from party.reviews import News, news_by_ledger, party_xp
from rules.emberwatch.definitions import SKILLS

BEST_SKILLS_SHOWN = 4
REMEMBERED = 256


@dataclass(frozen=True)
class _Drawing:
    """A card's cache key: two are equal when they would look the same.

    A ledger only grows, so its length stands for its state.
    """

    looks: Hashable
    seat: Seat = field(compare=False)
    news: Callable[[], dict[int, News]] = field(compare=False)


def cards_for(member: Member, seats: Sequence[Seat]) -> list[SafeString]:
    """Render the party's cards: active characters first, then drafts, then the dead and the retired."""
    news = cache(lambda: news_by_ledger(member.campaign))
    drawings = [_Drawing(_looks(seat), seat, news) for seat in seats]
    states = {one: one.seat.state for one in drawings if one.seat.may_see and not one.seat.character.is_draft}
    earned = party_xp(list(states.values())) if member.is_gm else 0

    def place(drawing: _Drawing) -> int:
        return 1 if drawing not in states else 0 if states[drawing].active else 2

    return [_card(drawing, earned) for drawing in sorted(drawings, key=place)]


def _looks(seat: Seat) -> Hashable:
    character, ledger = seat.character, seat.character.ledger
    contents = (ledger.length, ledger.changed) if ledger else str(character.draft)
    rules = seat.campaign and (seat.campaign.pk, seat.campaign.rules)
    viewer = (seat.is_gm, seat.is_owner, seat.may_see)
    return (
        seat.id,
        contents,
        character.reviewed_entry,
        character.portrait_version,
        character.owner.display_name,
        rules,
        viewer,
    )


@lru_cache(maxsize=REMEMBERED)
def _card(drawing: _Drawing, party_earned: int) -> SafeString:
    seat, character = drawing.seat, drawing.seat.character
    context: dict[str, Any] = {"seat": seat, "character": character, "id": seat.id, "name": character.name}
    if not seat.may_see:
        return render_to_string("party/card.html#unseen", context)
    if character.is_draft:
        build = build_of(character)
        return render_to_string("party/card.html#draft", context | {"build": build, "best": _best(build.rank)})
    state = seat.state
    context |= {
        "sheet": seat.sheet,
        "state": state,
        "best": _best(state.ranks.__getitem__),
        "behind": max(0, party_earned - state.xp_earned) if state.active else 0,
        "news": drawing.news().get(seat.ledger.pk) if seat.is_gm else None,
    }
    return render_to_string("party/card.html#sheet", context)


def _best(rank_of: Callable[[str], int]) -> list[tuple[str, int]]:
    trained = [(skill.name, rank_of(key)) for key, skill in SKILLS.items() if rank_of(key) > skill.start_rank]
    return sorted(trained, key=lambda pair: -pair[1])[:BEST_SKILLS_SHOWN]
