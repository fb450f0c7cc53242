from io import StringIO

from django.core.management import call_command

from campaigns.models import Campaign, Member
from characters.access import party_seats
from tests.factories import UserFactory


def test_the_demo_runs_twice_and_spares_a_namesake(db, client):
    namesake, out = UserFactory(username="demo-ann"), StringIO()
    for _ in range(2):
        call_command("demo", stdout=out)
    assert Campaign.objects.count() == 1
    assert not namesake.memberships.exists()
    party = [seat for seat in party_seats(Member.objects.get(user__username="demo-gm")) if not seat.character.is_draft]
    assert [seat.state.pending.total for seat in party] == [0] * 5
    assert max(seat.state.xp_unspent for seat in party) < 15
    assert all(seat.character.spells.exists() == seat.sheet.is_caster for seat in party)
    password = out.getvalue().rpartition("Password: ")[2].split()[0]
    assert client.post("/accounts/login/", {"username": "demo-gm", "password": password}).status_code == 302
    call_command("verify")
