import secrets
from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction

from accounts.models import User
from common.ids import new_id
from party import demo
from party.models import DemoAccount


class Command(BaseCommand):
    help = "Adds a sample campaign, unless it is there already, and prints how to sign in to it."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        users = {role: _account(role) for role in (demo.GM, *demo.PLAYERS)}
        gm, password = users[demo.GM], new_id()
        gm.set_password(password)
        # Hashing is slow on purpose, and they all have the one password.
        User.objects.filter(pk__in=[user.pk for user in users.values()]).update(password=gm.password)
        seat = gm.memberships.filter(is_gm=True).order_by("joined").first()
        campaign = seat.campaign if seat else demo.build(users)
        self.stdout.write(f"The demo campaign, {campaign}, is at {campaign.get_absolute_url()}")
        self.stdout.write(f"  GM:       {gm.username}")
        self.stdout.write(f"  Players:  {', '.join(users[role].username for role in demo.PLAYERS)}")
        self.stdout.write(f"  Password: {password} (a new one each time)")


def _account(role: str) -> User:
    """Find or create the demo user for a role. A real user who happens to have that name is left alone."""
    if account := DemoAccount.objects.filter(role=role).first():
        return account.user
    taken = User.objects.filter(username__iexact=role).exists()
    user = User.objects.create_user(f"{role}-{secrets.token_hex(3)}" if taken else role)
    user.nickname = "The GM" if role == demo.GM else role.removeprefix("demo-").title()
    user.save(update_fields=["nickname"])
    return DemoAccount.objects.create(role=role, user=user).user
