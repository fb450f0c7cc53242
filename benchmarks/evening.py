"""An hour's play at one table, without the pauses: the requests and CPU time of a tap, and the server's memory.

    python -m benchmarks.evening [--database sqlite] [--taps 1800]

Five players roll, buy, take damage and heal, each with their sheet live, and the GM has the party screen live.
Thirty PDFs are printed along the way.
"""

import sys
from collections import Counter
from functools import partial
from itertools import cycle, islice

from benchmarks import floor, sites
from benchmarks.pages import LivePage
from benchmarks.timing import Stopwatch, print_table
from benchmarks.visitors import Visitor, moves, next_event

TABLE_SIZE = 5
# Five players, every ten seconds, for an hour.
TAPS = 1800
PDFS = 30
MOVES = ("roll", "purchase", "hit", "heal")


class Watcher:
    """A browser with one live page open."""

    def __init__(self, server, session, address, events):
        self.visitor, self.address = Visitor(server, session), address
        self.page = LivePage(self.visitor.get(address).text)
        self.visitor.ignored_subjects = self.page.ignored_subjects
        self.stream = self.visitor.listen(events, patience=60)

    def follow(self, last):
        """Do what the page would for each event up to the next of the kind `last`. Return the requests made."""
        wanted = set()
        while True:
            line = next_event(self.stream)
            wanted.add(self.page.to_fetch(line))
            if f'"{last}"'.encode() in line:
                break
        for parts in wanted - {None}:
            self.visitor.refresh(self.address, parts)
        return len(wanted - {None})


def measure(kind, options):
    with sites.scratch_site(kind) as site:
        from benchmarks import cast

        table = cast.table_of(TABLE_SIZE, cast.wealthy_veteran)
        site.database.create("floor")
        server, floor_server = site.serve(), site.start([sys.executable, "-m", floor.__name__], "floor")
        empty_page = partial(Visitor(floor_server, floor.SESSION).get, "/")
        gm = Watcher(server, table.gm.session, table.screen, table.events)
        players = [Watcher(server, each.session, each.sheet, each.events) for each in table.players]
        skills = [[skill for skill, _ in each.ranks_to_buy()] for each in table.players]
        plays = [moves(ranks) for ranks in skills]
        watch, requests, memory = Stopwatch(lambda: server.cpu_seconds() + floor_server.cpu_seconds()), Counter(), []

        def tap(player, move):
            player.visitor.post(player.address + move.path, move.target, on=player.address, **move.fields)
            last = "roll" if move.name == "roll" else "changed"
            requests["own"] += 1 + player.follow(last)
            requests["gm"] += gm.follow(last)

        for number, (player, play) in enumerate(islice(cycle(zip(players, plays, strict=True)), options.taps), 1):
            move = next(play)
            watch.time(move.name, partial(tap, player, move))
            if number % 7 == 0:
                empty_page()
                watch.time("floor", empty_page)
            if number % max(1, options.taps // PDFS) == 0:
                player.visitor.get(f"{player.address}pdf/")
            if number % (options.taps // 3) == 0:
                memory.append(f"{server.megabytes():.0f}")

        # A friend's stream was never read. Whatever it was sent now comes before this event.
        gm.visitor.post(players[0].address, type="award_xp", amount=1)
        unread = next_event(players[0].stream)
        assert b'"about": ""' in unread, f"A sheet heard of a friend's tap: {unread}"

        floors = {name: watch.median(name) / watch.median("floor") for name in MOVES}
        print(f"{site.database.title}, {options.taps:,} taps. The floor is {watch.median('floor'):.2f} ms of CPU.\n")
        rows = [
            ["Requests for one's own tap", "1", f"{requests['own'] / options.taps:.2f}"],
            ["Requests by the GM's screen for a tap", "1", f"{requests['gm'] / options.taps:.2f}"],
            *([f"Server CPU for a {name}, with all watching, floors", "6", f"{floors[name]:.1f}"] for name in MOVES),
            [f"Memory at each third, with {PDFS} PDFs in all, MB", "200", ", ".join(memory)],
        ]
        print_table(["Figure", "Budget", "Measured"], rows)


if __name__ == "__main__":
    parser = sites.parser(__doc__)
    parser.add_argument("--taps", type=int, default=TAPS)
    sites.on_each_database(parser.parse_args(), measure)
