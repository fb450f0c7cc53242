"""Times a forecast of five against six: in floors, and against a die-by-die loop over the same fights.

Then it asks a server for heavy forecasts, and times another user's writes meanwhile.
"""

import random
import sys
import time
from functools import partial
from statistics import median

import httpx

from benchmarks import floor, sites
from benchmarks.heavy import MOST_SECONDS, Bystander, at_once
from benchmarks.timing import Stopwatch, print_table, verdict
from benchmarks.visitors import Visitor

TURNS, BUDGET = 5, 100


def die_by_die(party, enemies, fights):
    """The party's share of wins with plain tactics, acting first. No fighter here has a Resistance that counts."""

    def rolled(count):
        return [random.randint(1, 6) for _ in range(count)]

    def won():
        ours, theirs = (
            [{"hp": e.hp, "boxes": e.boxes, "pool": e.attacks[0].pool} for e in s] for s in (party, enemies)
        )
        for _ in range(30):
            for side, foes in ((ours, theirs), (theirs, ours)):
                for foe in foes:
                    foe["dodge"] = True
                for pool in [each["pool"] for each in side if each["hp"] > 0] * 2:
                    standing = [foe for foe in foes if foe["hp"] > 0]
                    if not standing:
                        break
                    target, faces = standing[0] if side is ours else random.choice(standing), rolled(pool.dice)
                    damage = sum(sorted(faces, reverse=True)[: pool.keep + faces.count(6)])
                    boxes = min(target["boxes"], -(-2 * damage // 7))
                    target["boxes"] -= boxes
                    damage -= sum(rolled(boxes))
                    if damage > 0 and target["dodge"]:
                        target["dodge"], damage = False, damage - sum(rolled(2))
                    target["hp"] -= max(0, damage)
                if all(foe["hp"] <= 0 for foe in foes):
                    return side is ours
        return False

    return sum(won() for _ in range(fights)) / fights


def beside_another_table(site):
    from accounts.tokens import issue_token
    from benchmarks import cast
    from common import limits

    table, other, server = cast.table_of(6, cast.beginner), cast.beginner(), site.serve()

    def client(player):
        headers = {"Authorization": f"Bearer {issue_token(player.user, 'Benchmark')}"}
        address = f"http://127.0.0.1:{server.port}/api/v1"
        return httpx.Client(base_url=address, headers=headers, timeout=MOST_SECONDS, trust_env=False)

    gm, others_client, path = client(table.gm), client(other), f"/campaigns/{table.campaign}/forecast"

    def suggest(variation):
        return gm.post(f"{path}/suggest", json={"danger": "hard", "variation": variation}).raise_for_status()

    wall = {"name": "Wall", "hp": 900, "soak": 9, "attacks": [{"name": "Lean", "dice": 1, "keep": 1}]}
    horde = {"enemies": [{"block": wall, "count": 10}] * (limits.ENEMIES.most // 10)}
    work = {
        "Nothing": partial(time.sleep, 3),
        "The first suggestion": partial(suggest, 0),
        "The most enemies, for 30 rounds": lambda: gm.post(path, json=horde).raise_for_status(),
        "Six suggestions at once": partial(at_once, *(partial(suggest, number) for number in range(1, 7))),
    }
    rows = []
    for name, job in work.items():
        bystander = Bystander(server, others_client, other.character)
        seconds = bystander.during(job)[1]
        rows.append([name, f"{seconds:.1f}", *(f"{1000 * how(bystander.waits):.0f}" for how in (median, max))])
    print_table(["Meanwhile", "Seconds", "Another user's median write, ms", "Longest"], rows)


def measure():
    with sites.scratch_site("sqlite") as site:
        from rules.emberwatch.combat.squads import Squad
        from rules.emberwatch.forecast import forecasts
        from rules.emberwatch.forecast.tuning import typical_party

        site.database.create("floor")
        server = site.start([sys.executable, "-m", floor.__name__], "floor")
        empty_page, watch = partial(Visitor(server, floor.SESSION).get, "/"), Stopwatch()
        sheets = dict.fromkeys("abcde", typical_party(1).sheets["corra"])
        block = {"name": "Brute", "hp": 45, "soak": 14, "attacks": [{"name": "Club", "dice": 7, "keep": 4}]}
        brutes, plain = [Squad(block=block, count=6)], forecasts.Matchup(sheets, tactics="plain", first="party")

        def afresh(**how):
            forecasts._forecast.cache_clear()
            forecasts.Matchup(sheets, **how).forecast(brutes)

        work = {
            "Table tactics": afresh,
            "Plain tactics": partial(afresh, tactics="plain", first="party"),
            "Die by die": partial(die_by_die, plain.party, plain._fighters(brutes), forecasts.FIGHTS),
        }
        for _ in range(TURNS):
            for name, job in work.items():
                watch.time(name, job)
                empty_page()
                watch.time("floor", empty_page)
        floors = {name: watch.median(name) / watch.median("floor") for name in work}
        print_table(["Work", "ms", "Floors"], [[n, f"{watch.median(n):.0f}", f"{floors[n]:.0f}"] for n in work])
        print(f"Within {BUDGET} floors: {verdict(floors['Table tactics'] <= BUDGET)}.\n")
        beside_another_table(site)


if __name__ == "__main__":
    measure()
