"""The order in which requests reach Django, and events between workers."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

from common.events import Event
from emberwatch_site.server import relay, turns


def run_through_turns(app, count):
    async def together():
        gate = turns.Turns(app)
        await asyncio.wait_for(asyncio.gather(*(gate({"number": n}, None, None) for n in range(count))), 10)

    asyncio.run(together())


def test_quick_requests_take_turns_in_order(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    running, seen = set(), []

    async def app(scope, receive, send):
        running.add(scope["number"])
        await asyncio.sleep(0)
        seen.append((scope["number"], len(running)))
        running.remove(scope["number"])

    run_through_turns(app, 6)
    assert [number for number, _ in seen] == list(range(6))
    assert max(at_once for _, at_once in seen) == turns.AT_ONCE


def test_slow_requests_do_not_hold_up_the_next():
    finished, last_has_run = [], asyncio.Event()

    async def app(scope, receive, send):
        if scope["number"] < 3:
            await last_has_run.wait()
        last_has_run.set()
        finished.append(scope["number"])

    run_through_turns(app, 4)
    assert finished == [3, 0, 1, 2]


def test_an_event_reaches_the_other_workers_and_not_its_own():
    assert relay.join(print) is None
    first, second = Queue(), Queue()
    with relay.relaying(), ThreadPoolExecutor() as pool:
        sends = [pool.submit(relay.join, heard.put).result(10) for heard in (first, second, Queue())]
        sends[0](Event(["party:a"], "changed", "sheet:b", "a-tab"))
        assert second.get(timeout=10) == (["party:a"], "changed", "sheet:b", "a-tab")
        sends[1](Event(["party:a"], "roll"))
        assert first.get(timeout=10).kind == "roll"
