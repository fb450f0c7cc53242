"""The simulated users of `benchmarks.load`, which lists them in the file LOAD_PLAN.

Each behaves as their browser would.
"""

import json
import os
import random
import time
from itertools import cycle, islice
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import gevent
from gevent.event import Event
from locust import FastHttpUser, task

from benchmarks.visitors import Unexpected, Visitor, headers_for, next_event

PLAN = json.loads(Path(os.environ["LOAD_PLAN"]).read_text())


class Person(FastHttpUser):
    """A simulated user, who keeps a page open and fetches it again at each event. A player also acts."""

    def on_start(self):
        self.me = SimpleNamespace(**PLAN["people"].pop())
        self.headers = headers_for(self.me.session, fragment=True)
        self.stale = Event()
        self.background = [gevent.spawn(self.listen), gevent.spawn(self.refresh)]

    def on_stop(self):
        gevent.killall(self.background)

    def listen(self):
        try:
            stream = Visitor(SimpleNamespace(port=PLAN["port"]), self.me.session).listen(self.me.events, patience=60)
            while True:
                if PLAN["refetch"]:
                    self.stale.set()
                next_event(stream)
        except (OSError, Unexpected) as error:
            failure = {"response_time": 0, "response_length": 0, "exception": error}
            self.environment.events.request.fire(request_type="GET", name="stream", **failure)

    def refresh(self):
        while self.stale.wait():
            self.stale.clear()
            self.client.get(self.me.page, name="sheet" if self.me.is_player else "party screen", headers=self.headers)

    @task
    def play(self):
        if not self.me.is_player:
            gevent.sleep(3600)
        # By the clock, so that a slow server is not given less to do.
        due = time.monotonic() + random.uniform(0, PLAN["every"])
        moves = [self.roll, self.buy, self.hit, self.heal]
        # Any move may come first but the healing, which needs a wound.
        for move in islice(cycle(moves), random.randrange(3), None):
            gevent.sleep(max(0, due - time.monotonic()))
            due += PLAN["every"]
            move()

    def post(self, name, path, target="main", **fields):
        headers = self.headers | {"HX-Target": target, "Content-Type": "application/x-www-form-urlencoded"}
        reply = self.client.post(
            self.me.page + path, urlencode(fields), name=name, headers=headers, allow_redirects=False
        )
        # Locust would follow it without the cookie.
        if reply.status_code == 303:
            self.client.get(reply.headers["Location"], name=f"{name} result", headers=headers)

    def hit(self):
        self.post("hit", "", type="lose_hp", amount=1)

    def heal(self):
        self.post("heal", "", type="heal", amount=1)

    def roll(self):
        self.post("roll", "roll/", "drawer-body", kind="skill", skill="sneak", instinct="curiosity")

    def buy(self):
        self.post("purchase", "spend/", type="raise_skill", skill=self.me.skills.pop(0), once=time.time())
