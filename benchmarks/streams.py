"""How quickly a change reaches its party with many streams open, and whether pages slow down.

    python -m benchmarks.streams [--streams 1000] [--workers 2]

It starts its own server in a temporary data folder. DATABASE_URL selects a PostgreSQL database, which gains rows.
"""

import argparse
import asyncio
import json
import os
import re
import resource
import secrets
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

import django
import httpx

TABLE_SIZE = 5
BRIN = Path(__file__).parent.parent / "tests/samples/brin.json"


@dataclass
class Table:
    campaign: str
    character: str
    token: str
    session: str


def make_tables(count):
    django.setup()
    from django.test import Client

    from accounts.models import User
    from accounts.tokens import issue_token
    from campaigns.models import Campaign
    from characters import drafts
    from rules.emberwatch.build import Build

    build = Build(**json.loads(BRIN.read_text()))
    for _ in range(count):
        gm, campaign, browser = User.objects.create_user(secrets.token_hex(8)), Campaign.objects.create(), Client()
        campaign.members.create(user=gm, is_gm=True)
        character = drafts.create(gm, build).character
        campaign.characters.add(character)
        browser.force_login(gm, backend="django.contrib.auth.backends.ModelBackend")
        yield Table(campaign.pk, character.pk, issue_token(gm, "Benchmark"), browser.cookies["sessionid"].value)


async def open_stream(port, table):
    """By bare sockets, so that the client takes little of the machine."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    request = f"GET /api/v1/campaigns/{table.campaign}/events HTTP/1.1\r\nHost: localhost\r\n"
    writer.write(f"{request}Authorization: Bearer {table.token}\r\n\r\n".encode())
    await asyncio.wait_for(reader.readuntil(b": connected"), 30)
    return reader, writer


async def finished_at(work):
    result = await work
    if isinstance(result, httpx.Response):
        result.raise_for_status()
    return time.perf_counter()


async def time_changes(client, tables, streams, rounds):
    """For each round, the milliseconds until the action's reply, and until the last of the party has heard."""
    actions, arrivals = [], []
    for turn in range(rounds):
        table = tables[turn % len(tables)]
        action = client.post(
            f"/api/v1/characters/{table.character}/actions",
            json={"type": "award_xp", "amount": 1},
            headers={"Authorization": f"Bearer {table.token}"},
        )
        events = [reader.readuntil(b"data:") for reader, _ in streams.get(table.campaign, [])]
        start = time.perf_counter()
        ends = await asyncio.wait_for(asyncio.gather(*map(finished_at, [action, *events])), 30)
        actions.append((ends[0] - start) * 1000)
        arrivals.append((max(ends[1:], default=start) - start) * 1000)
    return actions, arrivals


async def time_pages(client, table, rounds):
    times = []
    for _ in range(rounds):
        page = client.get(f"/characters/{table.character}/", headers={"Cookie": f"sessionid={table.session}"})
        start = time.perf_counter()
        times.append((await finished_at(page) - start) * 1000)
    return times


async def measure(port, tables, rounds):
    quiet_pages, busy_pages, actions, arrivals = [], [], [], []
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", timeout=30) as client:
        await time_pages(client, tables[0], 20)
        await time_changes(client, tables, {}, 20)
        # In turns, so that a drift in the machine's speed falls on both sides.
        for _ in range(3):
            quiet_pages += await time_pages(client, tables[0], rounds)
            actions += (await time_changes(client, tables, {}, rounds))[0]
            streams = {table.campaign: [await open_stream(port, table) for _ in range(TABLE_SIZE)] for table in tables}
            busy_pages += await time_pages(client, tables[0], rounds)
            arrivals += (await time_changes(client, tables, streams, rounds))[1]
            for _, writer in (stream for party in streams.values() for stream in party):
                writer.close()
            await asyncio.sleep(0.5)
    allowed = 2 * median(actions) + 20
    print(f"An action, no streams open:  {median(actions):6.1f} ms")
    print(f"Until its party has heard:   {median(arrivals):6.1f} ms, p99 {quantiles(arrivals, n=100)[98]:.1f} ms")
    print(f"Allowed (twice, plus 20 ms): {allowed:6.1f} ms: {'met' if median(arrivals) <= allowed else 'NOT met'}")
    print(f"A sheet, no streams open:    {median(quiet_pages):6.1f} ms")
    print(f"A sheet, streams open:       {median(busy_pages):6.1f} ms, {median(busy_pages) / median(quiet_pages):.2f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--streams", type=int, default=1000)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--port", type=int, default=0)
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, options.streams + 1000), most_files))

    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"EMBERWATCH_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "emberwatch_site.settings"}
        command = [Path(sys.executable).with_name("emberwatch"), "serve"]
        command += [f"--port={options.port}", f"--workers={options.workers}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
                tables = list(make_tables(options.streams // TABLE_SIZE))
                database = "PostgreSQL" if os.environ.get("DATABASE_URL") else "SQLite"
                print(f"{len(tables) * TABLE_SIZE:,} streams, {database}, workers: {options.workers}. Medians.")
                asyncio.run(measure(port, tables, options.rounds))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
