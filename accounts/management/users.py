"""Looks up the user that a management command's argument names."""

from argparse import ArgumentParser

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from accounts.models import User


def add_user_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name")
    parser.add_argument("--create", action="store_true", help="make the user if needed")


def named_user(name: str, *, create: bool) -> User:
    name = User.normalize_username(name)
    try:
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise CommandError(" ".join(error.messages)) from error
    if user := User.objects.filter(username=name).first():
        return user
    if not create:
        raise CommandError(f"There is no user called {name}. Add --create to make one.")
    return User.objects.create_user(name)
