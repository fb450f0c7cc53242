"""Tables of five at play, driven by Locust on loopback: more and more of them, until the p99 is past its budget.

    uv run --group load python -m benchmarks.load [--database sqlite] [--tables 40 60 80 100] [--seconds 90]

Each player acts every ten seconds with their sheet live, and each table also has a GM with the party screen live.
"""

import csv
import json
import subprocess
import sys
import time
from importlib.util import find_spec
from typing import NamedTuple

from benchmarks import sites
from benchmarks.timing import print_table

TABLE_SIZE = 5
EVERY_SECONDS = 10
MOST_P99 = 250
# Few enough that first pages leave no queue behind for the timed play.
ARRIVALS_A_SECOND = 8
ACTIONS = ("roll", "purchase", "hit", "heal")


class Result(NamedTuple):
    cells: list[str]
    fits: bool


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


def play(site, server, tables, seconds):
    people = [person for table in tables for person in people_of(table)]
    plan, arriving = site.folder / "plan.json", len(people) // ARRIVALS_A_SECOND
    plan.write_text(json.dumps({"port": server.port, "every": EVERY_SECONDS, "people": people}))
    command = [sys.executable, "-m", "locust", "-f", "benchmarks/locustfile.py", "--headless", "--loglevel=ERROR"]
    command += [f"--host=http://127.0.0.1:{server.port}", f"--users={len(people)}", f"--spawn-rate={ARRIVALS_A_SECOND}"]
    command += [f"--run-time={arriving + seconds}", "--reset-stats", f"--csv={site.folder}/load"]
    memory, cpu, environment = [], [], site.environment() | {"LOAD_PLAN": str(plan)}
    with subprocess.Popen(
        [*command, "--only-summary"], cwd=sites.ROOT, env=environment, stderr=subprocess.DEVNULL
    ) as locust:
        while locust.poll() is None:
            memory.append(server.megabytes())
            cpu.append((time.monotonic(), server.cpu_seconds()))
            time.sleep(1)
    (began, before), (ended, after) = cpu[-seconds], cpu[-2]
    return read_result(site, len(tables), (after - before) / (ended - began), memory[-seconds:])


def read_result(site, tables, cores, memory):
    def rows(name):
        return list(csv.DictReader((site.folder / f"load_{name}.csv").read_text().splitlines()))

    stats = {row["Name"]: row for row in rows("stats")}
    for failure in rows("failures") + rows("exceptions"):
        print(failure, file=sys.stderr)
    total = stats["Aggregated"]
    errors = int(total["Failure Count"]) + len(rows("exceptions"))
    actions = sum(float(stats[name]["Requests/s"]) for name in ACTIONS if name in stats)
    fits = not errors and float(total["99%"]) < MOST_P99
    thirds = " / ".join(f"{memory[at * (len(memory) - 1) // 3]:.0f}" for at in (1, 2, 3))
    rates = [f"{actions:.0f}", f"{float(total['Requests/s']):.0f}"]
    return Result([str(tables), *rates, total["50%"], total["99%"], str(errors), f"{cores:.2f}", thirds], fits)


def measure(kind, options):
    with sites.scratch_site(kind) as site:
        from benchmarks import cast

        server, tables, results = site.serve(workers=site.database.most_workers), [], []
        for count in options.tables:
            tables += [cast.table_of(TABLE_SIZE, cast.wealthy_veteran) for _ in range(count - len(tables))]
            results.append(play(site, server, tables, options.seconds))
            if not results[-1].fits:
                break
        print(f"{site.database.title}, {site.database.most_workers} workers, {options.seconds} seconds a row.\n")
        heading = ["Tables", "Actions/s", "Requests/s", "Median, ms", "p99, ms", "Errors", "Cores", "MB, by thirds"]
        print_table(heading, [result.cells for result in results])
        checked = site.verify()
        print(checked.stdout + checked.stderr)


if __name__ == "__main__":
    parser = sites.parser(__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[40, 60, 80, 100])
    parser.add_argument("--seconds", type=int, default=90)
    options = parser.parse_args()
    if not find_spec("locust"):
        parser.error("Locust is not installed. Run `scripts/setup --group load` first.")
    sites.on_each_database(options, measure)
