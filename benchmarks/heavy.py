"""Heavy input: how long each takes, the server's memory, and the longest that another user's write waits meanwhile.

A server that passes the cap on memory or time is stopped, and the run fails.
"""

import io
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, cycle
from statistics import median

import httpx
from PIL import Image

from benchmarks.sites import on_each_database, parser, scratch_site

MOST_MB = 2000
MOST_SECONDS = 120
SNARE = {"effects": ["bind"], "form": "ray", "range": "close", "potency": 5}


class Bystander(threading.Thread):
    """Another user, who writes twenty times a second and notes the server's memory."""

    def __init__(self, server, client, character):
        super().__init__(daemon=True)
        self.server, self.client, self.path = server, client, f"/characters/{character}/actions"
        self.waits, self.megabytes, self.done = [], 0, threading.Event()

    def run(self):
        for kind in cycle(["lose_hp", "heal"]):
            started = time.perf_counter()
            self.client.post(self.path, json={"type": kind, "amount": 1}).raise_for_status()
            self.waits.append(time.perf_counter() - started)
            self.megabytes = max(self.megabytes, self.server.megabytes())
            if self.megabytes > MOST_MB:
                self.server.kill()
            if self.done.wait(0.05) and len(self.waits) % 2 == 0:
                return

    def during(self, work):
        self.start()
        started = time.perf_counter()
        result = work()
        seconds = time.perf_counter() - started
        self.done.set()
        self.join()
        return result, seconds


def at_once(*requests):
    """Send the requests together. Returns their replies."""
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda send: send(), requests))


def ledger_jobs(client, player, lines):
    """Yield each heavy input's name, and a function that sends it."""
    from benchmarks import bulk

    sheet = f"/characters/{player.character}"
    empty_lines = json.dumps(client.get(f"{sheet}/export").json() | {"ledger": [{}] * 99_000})
    yield "A file of 99,000 empty lines", partial(client.post, "/characters/import", content=empty_lines)
    array = b"[" + b"{}," * 6_000_000 + b"{}]"
    yield "An 18 MB array of actions", partial(client.post, f"{sheet}/actions", content=array)

    def undo(number):
        return partial(client.post, f"{sheet}/actions", json={"type": "undo", "entry": number, "cascade": True})

    bulk.lengthen([player], lines)
    yield f"Undoing the latest of {lines:,} lines that version 0.1 wrote", undo(lines + 3)
    yield "Undoing the next", undo(lines + 2)
    yield "Undoing the second line", undo(2)
    yield "Duplicating that character", partial(client.post, f"{sheet}/duplicate")
    exported = []
    yield "Exporting it", lambda: exported.append(client.get(f"{sheet}/export")) or exported[0]
    file = exported[0].content
    yield f"Importing that file of {len(file) / 2**20:.1f} MB", partial(client.post, "/characters/import", content=file)
    client.delete(sheet).raise_for_status()
    yield "Deleting it for good", partial(client.delete, f"{sheet}?for_good=true")


def other_jobs(client, player):
    from compendium.importing import run_import

    sheet = f"/characters/{player.character}"
    picture = io.BytesIO()
    Image.new("RGB", (8000, 8000), "orange").save(picture, "PNG")
    portrait = partial(client.put, f"{sheet}/portrait", content=picture.getvalue())
    yield "Three 8000 × 8000 portraits at once", partial(at_once, portrait, portrait, portrait)

    for number in range(1, 201):
        spell = SNARE | {"name": f"Spell {number}", "description": "A long story. " * 357}
        client.post(f"{sheet}/spells", json=spell).raise_for_status()
        if number in (75, 200):
            yield f"Cards for {number} spells of 5,000 letters", partial(client.get, f"{sheet}/pdf?document=cards")

    talents = "\n".join(f"Talent {n}\nPassive\nYou gain +{n % 6 + 1} Soak.\n" for n in range(20_000))
    run_import(player.user, talents.encode(), "text", lambda key, at: True)
    draft = client.post("/drafts", json={}).json()["id"]
    yield "Filling a draft among 20,000 Talents", partial(client.post, f"/drafts/{draft}/fill", json={})


def measure(kind, options):
    with scratch_site(kind) as site:
        from accounts.tokens import issue_token
        from benchmarks import cast

        veteran, caster, other = cast.beginner(), cast.beginner(), cast.beginner()
        server = site.serve()

        def client(player):
            headers = {"Authorization": f"Bearer {issue_token(player.user, 'Benchmark')}"}
            address = f"http://127.0.0.1:{server.port}/api/v1"
            return httpx.Client(base_url=address, headers=headers, timeout=MOST_SECONDS, trust_env=False)

        others_client = client(other)
        idle = Bystander(server, others_client, other.character)
        idle.during(lambda: time.sleep(3))
        usual = median(idle.waits)
        print(f"\n{site.database.title}: a usual write takes {usual * 1000:.0f} ms\n")
        print("| Input | Status | Seconds | Most MB | MB after | Longest wait |\n|---|---|---|---|---|---|")
        for name, send in chain(
            ledger_jobs(client(veteran), veteran, options.lines), other_jobs(client(caster), caster)
        ):
            bystander = Bystander(server, others_client, other.character)
            replies, seconds = bystander.during(send)
            wait = max(bystander.waits) / usual
            status = ", ".join(
                str(reply.status_code) for reply in (replies if isinstance(replies, list) else [replies])
            )
            memory = f"{bystander.megabytes:.0f} | {server.megabytes():.0f}"
            print(f"| {name} | {status} | {seconds:.2f} | {memory} | {wait:.0f} |", flush=True)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--lines", type=int, default=10_000)
    on_each_database(arguments.parse_args(), measure)
