"""Times the real server, in turns with an empty page of stock Django, and gives medians as multiples of that floor.

python -m benchmarks.speed [--database sqlite] [--small] [--cpu]
"""

import sys
from functools import partial

from benchmarks import floor, sites
from benchmarks.timing import Stopwatch, print_table
from benchmarks.visitors import Visitor

WARM_UP = 8
# Many more would leave the buyer with no ranks to buy.
TURNS = 48
SLOW_EVERY = 3
LINES, CHARACTERS = 10_000, 100_000


def start_servers(site, stage, small):
    from benchmarks import bulk

    with site.copy("small"):
        names = ["small"]
    if not small:
        with site.copy("long"):
            bulk.lengthen(stage.table.players, LINES)
        with site.copy("crowded"):
            bulk.crowd(stage.beginner, CHARACTERS)
        names += ["long", "crowded"]
    site.database.create("floor")
    return {name: site.serve(name) for name in names}, site.start([sys.executable, "-m", floor.__name__], "floor")


def visitors_of(server):
    visitors = {}
    return lambda player: visitors.setdefault(player.session, Visitor(server, player.session))


def measure(kind, options):
    with sites.scratch_site(kind) as site:
        from benchmarks import work

        stage = work.Stage(WARM_UP + TURNS)
        servers, floor_server = start_servers(site, stage, options.small)
        visits = {case: visitors_of(server) for case, server in servers.items()}
        empty_page = partial(Visitor(floor_server, floor.SESSION).get, "/")
        everyone = [*servers.values(), floor_server]
        watch = Stopwatch(lambda: sum(server.cpu_seconds() for server in everyone)) if options.cpu else Stopwatch()

        def take_turn(label, job, case, turn):
            request = job(stage, visits[case], turn)
            watch.time((label, case), request)
            # The work is timed on a server that has just answered, so the floor is too.
            empty_page()
            watch.time("floor", empty_page)

        for turn in range(WARM_UP + TURNS):
            if turn == WARM_UP:
                watch.times.clear()
            for label, (job, _) in work.QUICK.items():
                for case in servers:
                    take_turn(label, job, case, turn)
            for label, (job, _) in work.SLOW.items() if turn % SLOW_EVERY == 0 else ():
                take_turn(label, job, "small", turn // SLOW_EVERY)
        clock = "the servers' CPU time" if options.cpu else "time to the last byte"
        print(f"{site.database.title}, {clock}. The floor is {watch.median('floor'):.2f} ms.\n")
        report(watch, work.QUICK | work.SLOW)
        sheet = visits["small"](stage.reader).get(stage.reader.sheet)
        print(f"The sheet on the wire: {len(sheet.body) / 1000:.1f} kB. Its budget is 8.\n")


def report(watch, jobs):
    def growth(label, case):
        if (label, case) not in watch.times:
            return "–"
        ratio = watch.median((label, case)) / watch.median((label, "small"))
        return f"{ratio:.2f}"

    rows = []
    for label, (_, most) in jobs.items():
        took = watch.median((label, "small"))
        floors = took / watch.median("floor")
        cells = [f"{took:.1f}", str(most), f"{floors:.1f}"]
        rows.append([label, *cells, growth(label, "long"), growth(label, "crowded")])
    print_table(["Work", "ms", "Budget", "Floors", f"× with {LINES:,} lines", f"× among {CHARACTERS:,}"], rows)


if __name__ == "__main__":
    parser = sites.parser(__doc__)
    parser.add_argument("--small", action="store_true", help="leave out the long ledgers and the crowd")
    parser.add_argument("--cpu", action="store_true", help="count the servers' CPU time, for a busy machine")
    sites.on_each_database(parser.parse_args(), measure)
