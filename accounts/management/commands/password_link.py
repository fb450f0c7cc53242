from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.management import BaseCommand
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.management.users import add_user_arguments, named_user


class Command(BaseCommand):
    help = "Prints a link that lets a user choose a password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_user_arguments(parser)

    def handle(self, name: str, create: bool, **options: Any) -> str:
        user = named_user(name, create=create)
        uid = urlsafe_base64_encode(str(user.pk).encode())
        path = reverse("accounts:reset", args=[uid, default_token_generator.make_token(user)])
        return f"{settings.PUBLIC_URL or 'http://localhost:8000'}{path}"
