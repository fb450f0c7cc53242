"""The `emberwatch` command. Django is imported late, once its environment is settled."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line
from django.db import Error as DatabaseError

from emberwatch_site.command.database import migrate
from emberwatch_site.command.serve import serve, use_collected_static_files


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="emberwatch", description="Character builder and live sheets.")
    root.add_argument("--version", action="version", version=version("emberwatch"))
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    command = commands.add_parser("serve", help="set up the database and serve the site")
    where = command.add_mutually_exclusive_group()
    where.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    table = "serve the local network, and print its address with a QR code"
    where.add_argument("--table", action="store_const", dest="host", const="0.0.0.0", help=table)
    command.add_argument("--port", type=int, default=8000)
    command.add_argument("--workers", type=int, default=1, help="processes; up to one for each core")
    command.add_argument("--demo", action="store_true", help="add a sample campaign")

    command = commands.add_parser("token", help="print a new API token for a user")
    command.add_argument("name")
    command.add_argument("--create", action="store_true", help="make the user if needed")

    commands.add_parser("verify", help="replay every ledger and compare it with its sheet")
    commands.add_parser("backup", help="write everything to one file").add_argument("file")
    commands.add_parser("restore", help="read a backup into an empty database").add_argument("file")
    commands.add_parser("manage", help="run any Django management command")
    return root


def run(arguments: Sequence[str]) -> None:
    if arguments and arguments[0] == "manage":
        django.setup()
        # These commands inspect or change migrations themselves, so do not migrate before them.
        if not {"migrate", "makemigrations", "showmigrations", "sqlmigrate", "check", "backup"} & set(arguments[1:2]):
            migrate()
        execute_from_command_line(["emberwatch manage", *arguments[1:]])
        return
    options = vars(parser().parse_args(arguments))
    command = options.pop("command")
    if command == "serve":
        use_collected_static_files()
        os.environ["EMBERWATCH_LISTENING_ON"] = options["host"]
        django.setup()
        serve(**options)
    else:
        django.setup()
        # `backup` does not migrate first, so that it saves the database as it was before an upgrade.
        if command != "backup":
            migrate()
        positional = [options.pop(name) for name in ("name", "file") if name in options]
        call_command(command, *(["--", *positional] if positional else []), **options)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "emberwatch_site.settings"
    try:
        run(sys.argv[1:])
    except (CommandError, ImproperlyConfigured, OSError) as error:
        sys.exit(f"emberwatch: {error}")
    except DatabaseError as error:
        sys.exit(f"emberwatch: The database cannot be used: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
