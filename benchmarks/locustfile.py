"""The simulated users of `benchmarks.load`, which lists them in the file LOAD_PLAN.

Each behaves as their browser would.
"""

import json
import os
import random
import time
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import gevent
from gevent.event import Event
from gevent.lock import Semaphore
from locust import FastHttpUser, task

from benchmarks.pages import LivePage
from benchmarks.visitors import Unexpected, Visitor, form_body, moves, next_event

PLAN = json.loads(Path(os.environ["LOAD_PLAN"]).read_text())
# As in static/js/offline.js.
BETWEEN_COPIES_SECONDS = 60


class Person(FastHttpUser):
    """A simulated user, who keeps a page open and fetches what each event changed. A player also acts."""

    def on_start(self):
        self.me = SimpleNamespace(**PLAN["people"].pop())
        self.visitor = Visitor(SimpleNamespace(port=PLAN["port"]), self.me.session)
        self.page = LivePage(self.client.get(self.me.page, name="first page", headers=self.visitor.headers()).text)
        self.visitor.ignored_subjects = self.page.ignored_subjects
        # A page sends one request at a time. Once its stream opens, it fetches itself whole to catch up.
        self.sending, self.wanted, self.stale = Semaphore(), {""}, Event()
        self.background = [gevent.spawn(job) for job in (self.listen, self.refresh, self.keep_offline_copy)]

    def on_stop(self):
        gevent.killall(self.background)

    def listen(self):
        try:
            stream = self.visitor.listen(self.me.events, patience=60)
            self.stale.set()
            while True:
                parts = self.page.to_fetch(next_event(stream))
                if parts is not None:
                    self.wanted.add(parts)
                    self.stale.set()
        except (OSError, Unexpected) as error:
            failure = {"response_time": 0, "response_length": 0, "exception": error}
            self.environment.events.request.fire(request_type="GET", name="stream", **failure)

    def refresh(self):
        while self.stale.wait():
            self.stale.clear()
            wanted, self.wanted = self.wanted, set()
            for parts in [""] if "" in wanted else wanted:
                headers = self.visitor.headers("main", self.me.page, parts)
                with self.sending:
                    self.client.get(self.me.page, name="part" if parts else "whole page", headers=headers)

    def keep_offline_copy(self):
        if self.me.is_player:
            gevent.sleep(random.uniform(0, BETWEEN_COPIES_SECONDS))
            while True:
                self.client.get(self.me.offline, name="offline copy", headers=self.visitor.headers())
                gevent.sleep(BETWEEN_COPIES_SECONDS)

    @task
    def play(self):
        if not self.me.is_player:
            gevent.sleep(3600)
        # By the clock, so that a slow server is not given less to do.
        due = time.monotonic() + random.uniform(0, PLAN["every"])
        # Any move may come first but the healing, which needs a wound.
        for move in islice(moves(self.me.skills), random.randrange(3), None):
            gevent.sleep(max(0, due - time.monotonic()))
            due += PLAN["every"]
            headers = self.visitor.form_headers(move.target, self.me.page)
            with self.sending:
                self.client.post(self.me.page + move.path, form_body(move.fields), name=move.name, headers=headers)
