"""Setup shared by the benchmarks: a scratch site, the real server over it, and a run on each kind of database."""

import argparse
import multiprocessing
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import product
from pathlib import Path

import django
import environ
import psutil
from django.db import connection

from benchmarks.databases import KINDS

ROOT = Path(__file__).parent.parent
EMBERWATCH = Path(sys.executable).with_name("emberwatch")
MAIN = "main"
# Kept from run to run, since compressing them is slow.
STATIC_FILES = Path(sys.prefix) / "benchmark-static"


class Server:
    """A server subprocess, started from a command that prints its address once it listens."""

    def __init__(self, command, environment, log):
        with log.open("a") as errors:
            self.process = subprocess.Popen(
                command, env=environment, cwd=ROOT, stdout=subprocess.PIPE, stderr=errors, text=True, process_group=0
            )
        address = re.search(r":(\d+)/", self.process.stdout.readline())
        if address is None:
            raise SystemExit(f"The server did not start:\n{log.read_text()}")
        self.port = int(address[1])
        # It listens while it is still loading, and any answer shows that it has finished.
        with closing(HTTPConnection("127.0.0.1", self.port)) as probe:
            probe.request("GET", "/healthz")
            probe.getresponse()

    def kill(self):
        """Kill the server and its workers at once, with no chance to finish anything."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _family(self):
        main = psutil.Process(self.process.pid)
        return [main, *main.children()]

    def cpu_seconds(self):
        """Return the CPU time of the server, its workers and the jobs that they have finished."""
        total = 0
        for member in self._family():
            with suppress(psutil.Error, OSError):  # A job may end meanwhile.
                jobs = member.cpu_times()
                # This clock is finer than psutil's ticks. The bit arithmetic is how Linux numbers it.
                total += time.clock_gettime(~member.pid << 3 | 2) + jobs.children_user + jobs.children_system
        return total

    def megabytes(self):
        """Return the resident memory of the server and its workers."""
        return sum(member.memory_info().rss for member in self._family()) / 1e6


class Site:
    """A data folder and its databases. Django in this process is set up on the one named MAIN."""

    def __init__(self, folder, database, cleanup):
        self.folder, self.database, self.cleanup = folder, database, cleanup
        self.log = folder / "server.log"
        self.log.touch()

    def environment(self, name=MAIN):
        outside = {key: value for key, value in os.environ.items() if not key.startswith("EMBERWATCH_")}
        return outside | {
            "DJANGO_SETTINGS_MODULE": "emberwatch_site.settings",
            "EMBERWATCH_DATA_DIR": str(self.folder / "data"),
            "EMBERWATCH_STATIC_ROOT": str(STATIC_FILES),
            "DATABASE_URL": self.database.url(name),
        }

    def start(self, command, name=MAIN):
        server = Server(command, self.environment(name), self.log)
        self.cleanup.callback(server.kill)
        return server

    def serve(self, name=MAIN, *, workers=1, port=0):
        return self.start([EMBERWATCH, "serve", f"--port={port}", f"--workers={workers}"], name)

    def verify(self, name=MAIN):
        return subprocess.run([EMBERWATCH, "verify"], env=self.environment(name), capture_output=True, text=True)

    @contextmanager
    def copy(self, name):
        """Makes a copy of the main database, which this process works on until the block ends."""
        self._connect(name)
        self.database.create(name, like=MAIN)
        yield
        self._connect(MAIN)

    def _connect(self, name):
        connection.close()
        connection.settings_dict["NAME"] = environ.Env.db_url_config(self.database.url(name))["NAME"]


@contextmanager
def scratch_site(kind, disk=None):
    """Set up a temporary site on one kind of database.

    `disk` is an optional context manager for the database's folder.
    """
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="emberwatch-benchmark-")))
        folder.chmod(0o755)
        database = KINDS[kind](cleanup.enter_context(disk(folder / "disk")) if disk else folder)
        cleanup.callback(database.stop)
        database.start()
        database.create(MAIN)
        site = Site(folder, database, cleanup)
        environment = site.environment()
        os.environ.clear()
        os.environ |= environment
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0, skip_checks=True)
        try:
            yield site
        except Exception:
            print(f"The end of the servers' log:\n{site.log.read_text()[-4000:]}", file=sys.stderr)
            raise


def parser(description):
    arguments = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("--database", choices=KINDS, help="by default, each in turn")
    return arguments


def on_each_database(options, *measures):
    """Calls each `measure(kind, options)` in a process of its own, since Django can be set up only once in one."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    failed = False
    for kind, measure in product([options.database] if options.database else KINDS, measures):
        process = multiprocessing.get_context("spawn").Process(target=measure, args=(kind, options))
        process.start()
        process.join()
        failed |= process.exitcode != 0
    sys.exit(failed)
