"""Throwaway databases of both kinds, as durable as real ones."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class SQLite:
    title = "SQLite"
    most_workers = 2

    def __init__(self, folder):
        self.folder = folder

    def url(self, name):
        return f"sqlite:///{self.folder / name}.sqlite3"

    def create(self, name, like=None):
        if like:
            shutil.copy(self.folder / f"{like}.sqlite3", self.folder / f"{name}.sqlite3")

    def start(self):
        pass

    def stop(self):
        pass


class PostgreSQL:
    """A throwaway PostgreSQL cluster with default settings."""

    title = "PostgreSQL"
    most_workers = 2

    def __init__(self, folder):
        self.folder, self.port = folder / "postgres", free_port()
        self.folder.mkdir()
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
        self._control("init", "-o", "-U postgres -A trust -E UTF8 --locale=C.UTF-8 --no-sync")

    def url(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def create(self, name, like=None):
        with psycopg.connect(self.url("postgres"), autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name} TEMPLATE {like or 'template1'}")

    def start(self):
        self._control("start", "-w", "-l", os.devnull, "-o", f"-h 127.0.0.1 -p {self.port} -k ''")

    def stop(self, mode="immediate"):
        """Stop the cluster. An immediate stop is a crash: the next start recovers from the write-ahead log."""
        if (self.folder / "postmaster.pid").exists():
            self._control("stop", "-m", mode)

    def _control(self, *arguments):
        program = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
        if program is None:
            raise SystemExit("PostgreSQL is not installed. Install it, or pass --database sqlite.")
        # PostgreSQL refuses to run as root.
        owner = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
        subprocess.run([program, *arguments, "-s", "-D", self.folder], check=True, cwd="/", **owner)


KINDS = {"sqlite": SQLite, "postgresql": PostgreSQL}
