"""Heavy input: how long each takes, the server's memory, and the longest that another user's write waits meanwhile.

A server that passes the cap on memory or time is stopped, and the run fails.
"""

import io
import json
import threading
import time
from itertools import cycle
from statistics import median

import httpx
from PIL import Image

from benchmarks.sites import on_each_database, parser, scratch_site

MOST_MB = 2000
MOST_SECONDS = 120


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


def jobs(client, player, lines):
    """Yield each heavy input's name, and the request that sends it."""
    sheet = f"/characters/{player.character}"
    file = client.get(f"{sheet}/export").json()
    empty_lines = json.dumps(file | {"ledger": [{}] * 99_000})
    yield "A file of 99,000 empty lines", lambda: client.post("/characters/import", content=empty_lines)
    array = b"[" + b"{}," * 6_000_000 + b"{}]"
    yield "An 18 MB array of actions", lambda: client.post(f"{sheet}/actions", content=array)

    def undo(number):
        return lambda: client.post(f"{sheet}/actions", json={"type": "undo", "entry": number})

    last = len(file["ledger"])
    yield f"The first undo of {lines:,} lines with no checkpoints", undo(last)
    yield "The next undo", undo(last - 1)
    yield "Duplicating that character", lambda: client.post(f"{sheet}/duplicate")
    picture = io.BytesIO()
    Image.new("RGB", (8000, 8000), "orange").save(picture, "PNG")
    yield "An 8000 × 8000 portrait", lambda: client.put(f"{sheet}/portrait", content=picture.getvalue())


def measure(kind, options):
    with scratch_site(kind) as site:
        from accounts.tokens import issue_token
        from benchmarks import bulk, cast

        heavy, other = cast.beginner(), cast.beginner()
        bulk.lengthen([heavy], options.lines)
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
        print("| Input | Status | Seconds | MB | Longest wait, in usual writes |\n|---|---|---|---|---|")
        for name, send in jobs(client(heavy), heavy, options.lines):
            bystander = Bystander(server, others_client, other.character)
            reply, seconds = bystander.during(send)
            wait = max(bystander.waits) / usual
            print(f"| {name} | {reply.status_code} | {seconds:.2f} | {bystander.megabytes:.0f} | {wait:.0f} |")


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--lines", type=int, default=10_000)
    on_each_database(arguments.parse_args(), measure)
