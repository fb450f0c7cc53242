"""Breaks things under a server that is being written to, and fails unless nothing acknowledged is lost.

    python -m benchmarks.faults [--database sqlite]

Filling the disk mounts a small tmpfs, and so is left out unless this runs as root.
"""

import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from benchmarks import sites
from benchmarks.timing import print_table, verdict
from benchmarks.visitors import Visitor, next_event
from benchmarks.writers import NO_ANSWER, writing

KILLS = 5
STREAMS = 90
MOST_SECONDS_TO_STOP = 5
DATABASE_DOWN = (503, "The database is not answering. Try again in a moment; nothing saved is lost.")
DISK_FULL = (507, "The server’s disk is full, so that was not saved. Tell whoever runs the server.")


def outcome(site, fault, writers, allowed=(), note="", held=True):
    """Verify the data after a fault, and return a row of the report.

    `allowed` are the only refusals that users may have met.
    """
    lost, doubled = writers.lost_and_doubled()
    verified = site.verify().returncode == 0
    unclear = writers.refusals.keys() - set(allowed)
    told = ", ".join(f"{status or text} × {count}" for (status, text), count in sorted(writers.refusals.items()))
    if unclear:
        print(f"Unexpected in “{fault}”: {unclear}\n{site.log.read_text()[-4000:]}", file=sys.stderr)
    met = held and verified and not (lost or doubled or unclear)
    counts = map(str, (len(writers.acknowledged), lost, doubled))
    return [fault + note, *counts, told or "None", "passes" if verified else "FAILS", verdict(met)]


def kill_the_server(site, table):
    server = site.serve(workers=site.database.most_workers)
    with writing(table, server) as writers:
        for _ in range(KILLS):
            writers.wait_for_writes()
            time.sleep(random.random() / 10)
            server.kill()
            server = site.serve(workers=site.database.most_workers, port=server.port)
    server.kill()
    return outcome(site, f"SIGKILL mid-write, {KILLS} times", writers, [NO_ANSWER])


def terminate_with_streams_open(site, table):
    server = site.serve(workers=site.database.most_workers)
    streams = [Visitor(server, table.gm.session).listen(table.events) for _ in range(STREAMS)]
    with writing(table, server) as writers:
        start = time.monotonic()
        server.process.terminate()
        server.process.wait(30)
        took = time.monotonic() - start
        for stream in streams:
            stream.read()  # Raises unless it was ended properly.
        server = site.serve(port=server.port)
    server.kill()
    fault = f"SIGTERM with {STREAMS} streams open"
    return outcome(site, fault, writers, [NO_ANSWER], f": gone in {took:.1f} s", took <= MOST_SECONDS_TO_STOP)


def hears_a_change(listener, writer, table):
    stream = Visitor(listener, table.gm.session).listen(table.events)
    Visitor(writer, table.gm.session).post(table.players[0].sheet, type="award_xp", amount=1)
    with suppress(OSError):
        next_event(stream)
        return True
    return False


def restart_postgresql(site, table):
    server = site.serve(workers=2)
    with writing(table, server) as writers:
        for mode in ("fast", "immediate"):
            writers.wait_for_writes()
            site.database.stop(mode)
            writers.wait_for_refusals()
            site.database.start()
    time.sleep(2)  # Each worker tries once a second to listen again.
    live = all(hears_a_change(server, server, table) for _ in range(4))
    server.kill()
    return outcome(site, "PostgreSQL restarted, then crashed", writers, [DATABASE_DOWN], held=live)


def two_instances(site, table):
    first, second = site.serve(), site.serve()
    with writing(table, first, second) as writers:
        writers.wait_for_writes(each=25)
    live = hears_a_change(first, second, table) and hears_a_change(second, first, table)
    first.kill()
    second.kill()
    return outcome(site, "Two instances write to the same characters", writers, held=live)


@contextmanager
def small_disk(folder):
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", folder], check=True)
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill_the_disk(site, table):
    server, ballast = site.serve(), site.folder / "disk" / "ballast"
    with writing(table, server) as writers:
        with ballast.open("wb", buffering=0) as file, suppress(OSError):
            while True:
                file.write(bytes(1 << 20))
        writers.wait_for_refusals(60)
        Visitor(server, table.gm.session).get(table.players[0].sheet)  # Sheets can still be read.
        ballast.unlink()
    return outcome(site, "The disk filled, then freed", writers, [DISK_FULL])


def run(site, faults):
    from benchmarks import cast

    rows = [fault(site, cast.table_of(3, cast.beginner)) for fault in faults]
    print(f"{site.database.title}.\n")
    print_table(["Fault", "Acknowledged", "Lost", "Doubled", "Other answers", "`verify`", "Verdict"], rows)
    sys.exit(any(row[-1] != verdict(True) for row in rows))


def break_processes(kind, options):
    shared = [restart_postgresql, two_instances] if kind == "postgresql" else []
    with sites.scratch_site(kind) as site:
        run(site, [kill_the_server, terminate_with_streams_open, *shared])


def break_the_disk(kind, options):
    if os.geteuid() != 0:
        print("The full disk is left out: mounting a small one needs root.\n")
        return
    with sites.scratch_site(kind, small_disk) as site:
        run(site, [fill_the_disk])


if __name__ == "__main__":
    sites.on_each_database(sites.parser(__doc__).parse_args(), break_processes, break_the_disk)
