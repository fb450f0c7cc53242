"""Tables of five at play, driven by Locust on loopback, and then a search for the most that fits the budget.

    uv run --group load python -m benchmarks.load [--database sqlite] [--tables 100] [--seconds 90] [--no-search]
        [--actions-only]

Each player acts every ten seconds with their sheet live, and each table also has a GM with the party screen live.
"""

import csv
import json
import subprocess
import sys
import time
from functools import partial
from importlib.util import find_spec
from math import ceil
from typing import NamedTuple

from benchmarks import sites
from benchmarks.timing import print_table

TABLE_SIZE = 5
EVERY_SECONDS = 10
MOST_P99 = 250
# Long enough that first pages add little to the load of play.
ARRIVAL_SECONDS = 20
# Multiples of the pace to try while the server keeps up, and shares of the tables to try if it did not.
FASTER, FEWER = (1.5, 2, 3, 4), (0.5, 0.3, 0.2, 0.1, 0.05)
SEARCH_SECONDS = 40
ACTIONS = ("roll", "purchase", "hit", "heal")


class Result(NamedTuple):
    cells: list[str]
    met: bool


def people_of(table):
    yield {"session": table.gm.session, "page": table.screen, "events": table.events, "is_player": False}
    for player in table.players:
        skills = [skill for skill, _ in player.ranks_to_buy()]
        yield {
            "session": player.session,
            "page": player.sheet,
            "events": player.events,
            "offline": player.offline,
            "is_player": True,
            "skills": skills,
        }


def play(site, server, tables, pace, seconds, *, refetch):
    people = [person for table in tables for person in people_of(table)]
    plan, every, arrivals = site.folder / "plan.json", EVERY_SECONDS / pace, len(people) / ARRIVAL_SECONDS
    plan.write_text(json.dumps({"port": server.port, "every": every, "people": people, "refetch": refetch}))
    command = [sys.executable, "-m", "locust", "-f", "benchmarks/locustfile.py", "--headless", "--loglevel=ERROR"]
    command += [f"--host=http://127.0.0.1:{server.port}", f"--users={len(people)}", f"--spawn-rate={arrivals}"]
    command += [f"--run-time={ARRIVAL_SECONDS + seconds}", "--reset-stats", f"--csv={site.folder}/load"]
    memory, environment = [], site.environment() | {"LOAD_PLAN": str(plan)}
    with subprocess.Popen(
        [*command, "--only-summary"], cwd=sites.ROOT, env=environment, stderr=subprocess.DEVNULL
    ) as locust:
        while locust.poll() is None:
            memory.append(server.megabytes())
            time.sleep(1)
    return read_result(site, [str(len(tables)), f"{pace}×", str(seconds)], memory[ARRIVAL_SECONDS:])


def read_result(site, setting, memory):
    def rows(name):
        return list(csv.DictReader((site.folder / f"load_{name}.csv").read_text().splitlines()))

    stats = {row["Name"]: row for row in rows("stats")}
    for failure in rows("failures") + rows("exceptions"):
        print(failure, file=sys.stderr)
    total = stats["Aggregated"]
    errors = int(total["Failure Count"]) + len(rows("exceptions"))
    actions = sum(float(stats[name]["Requests/s"]) for name in ACTIONS if name in stats)
    met = not errors and float(total["99%"]) < MOST_P99
    thirds = " / ".join(f"{memory[at * (len(memory) - 1) // 3]:.0f}" for at in (1, 2, 3))
    rates = [f"{actions:.0f}", f"{float(total['Requests/s']):.0f}"]
    return Result([*setting, *rates, total["50%"], total["99%"], str(errors), thirds], met)


def measure(kind, options):
    with sites.scratch_site(kind) as site:
        from benchmarks import cast

        tables = [cast.table_of(TABLE_SIZE, cast.wealthy_veteran) for _ in range(options.tables)]
        server = site.serve(workers=site.database.most_workers)
        play_at = partial(play, site, server, refetch=not options.actions_only)
        results = [play_at(tables, 1, options.seconds)]
        harder = [(tables, pace) for pace in FASTER]
        easier = [(tables[: ceil(len(tables) * share)], 1) for share in FEWER]
        for playing, pace in () if options.no_search else harder if results[0].met else easier:
            results.append(play_at(playing, pace, SEARCH_SECONDS))
            if results[-1].met != results[0].met:
                break
        print(f"{site.database.title}, workers: {site.database.most_workers}.\n")
        heading = [
            "Tables",
            "Pace",
            "Seconds",
            "Actions/s",
            "Requests/s",
            "Median, ms",
            "p99, ms",
            "Errors",
            "MB, by thirds",
        ]
        print_table(heading, [result.cells for result in results])
        checked = site.verify()
        print(checked.stdout + checked.stderr)


if __name__ == "__main__":
    parser = sites.parser(__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=90)
    parser.add_argument("--no-search", action="store_true", help="make the first run only")
    parser.add_argument("--actions-only", action="store_true", help="read the streams, but fetch no page for an event")
    options = parser.parse_args()
    if not find_spec("locust"):
        parser.error("Locust is not installed. Run `scripts/setup --group load` first.")
    sites.on_each_database(options, measure)
