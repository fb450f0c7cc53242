from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from accounts.models import User
from accounts.tokens import issue_token
from rules.values import Refused


class Command(BaseCommand):
    help = "Prints a new API token for a user."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--create", action="store_true", help="make the user if needed")

    def handle(self, name: str, create: bool, **options: Any) -> str:
        try:
            User._meta.get_field("username").clean(name, None)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        user = User.objects.filter(username=name).first()
        if not user and not create:
            raise CommandError(f"There is no user called {name}. Add --create to make one.")
        try:
            return issue_token(user or User.objects.create_user(name), "Command line")
        except Refused as error:
            raise CommandError(error) from error
