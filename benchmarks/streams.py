"""How quickly a change reaches its party with many streams open, and whether pages slow down.

python -m benchmarks.streams [--database sqlite] [--streams 1000]
"""

import time
from functools import partial
from itertools import cycle, islice
from statistics import quantiles

from benchmarks import sites
from benchmarks.timing import Stopwatch, print_table
from benchmarks.visitors import Visitor, next_event

TABLE_SIZE = 5
TURNS = 100


def change(visitor, table, streams):
    """Take one action, and wait until every stream has reported it."""
    visitor.session = table.gm.session
    visitor.post(table.players[0].sheet, type="award_xp", amount=1)
    for stream in streams:
        next_event(stream)


def take_turns(watch, visitor, tables, streams):
    for table in islice(cycle(tables), TURNS):
        watch.time(("change", bool(streams)), partial(change, visitor, table, streams.get(table.campaign, [])))
        watch.time(("sheet", bool(streams)), partial(visitor.get, table.players[0].sheet))


def measure(kind, options):
    with sites.scratch_site(kind) as site:
        from benchmarks import cast

        tables = [cast.table_of(1, cast.beginner) for _ in range(options.streams // TABLE_SIZE)]
        server, watch = site.serve(workers=site.database.most_workers), Stopwatch()
        visitor = Visitor(server, "")
        take_turns(Stopwatch(), visitor, tables, {})
        for _ in range(3):
            take_turns(watch, visitor, tables, {})
            streams = {
                table.campaign: [Visitor(server, table.gm.session).listen(table.events) for _ in range(TABLE_SIZE)]
                for table in tables
            }
            take_turns(watch, visitor, tables, streams)
            for party in streams.values():
                for stream in party:
                    stream.close()
            time.sleep(0.5)
        print(f"{site.database.title}, {len(tables) * TABLE_SIZE:,} streams.\n")
        report(watch)


def report(watch):
    change, heard, sheet, busy_sheet = (watch.median((what, busy)) for what in ("change", "sheet") for busy in (0, 1))
    p99 = quantiles(watch.times["change", True], n=100)[98]
    rows = [
        ["A change, with no streams open", f"{change:.1f}", ""],
        [
            "Until its party has heard too",
            f"{heard:.1f} (p99 {p99:.1f})",
            f"{heard / change:.2f} times",
        ],
        ["A sheet, with no streams open", f"{sheet:.1f}", ""],
        ["A sheet, with them open", f"{busy_sheet:.1f}", f"{busy_sheet / sheet:.2f} times"],
    ]
    print_table(["Work", "Median, ms", "Against the line above"], rows)


if __name__ == "__main__":
    parser = sites.parser(__doc__)
    parser.add_argument("--streams", type=int, default=1000)
    sites.on_each_database(parser.parse_args(), measure)
