from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.management.users import add_user_arguments, named_user
from accounts.tokens import issue_token
from rules.values import Refused


class Command(BaseCommand):
    help = "Prints a new API token for a user."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_user_arguments(parser)

    def handle(self, name: str, create: bool, **options: Any) -> str:
        try:
            return issue_token(named_user(name, create=create), "Command line")
        except Refused as error:
            raise CommandError(error) from error
