"""Slow work is done in another process, within limits."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from common import limits, workers
from rules.values import Refused

# Writes a file as it starts, holds the megabytes that it is told to, and waits for a file to appear.
JOB = """
import pathlib, sys, time
here = pathlib.Path(__file__).parent
(here / f"started-{sys.stdin.read()}").touch()
held = b"x" * (int(sys.argv[1]) << 20)
while not (here / "go").exists():
    time.sleep(0.01)
print("done", end="")
"""


@pytest.fixture
def jobs(monkeypatch, tmp_path):
    (tmp_path / "hold.py").write_text(JOB)
    monkeypatch.setattr(workers, "JOBS", tmp_path)
    yield tmp_path
    assert not [child for child in psutil.Process().children() if str(tmp_path / "hold.py") in child.cmdline()]


@pytest.mark.parametrize(
    ("limit", "megabytes", "says"), [({"job_memory": 40}, 80, "40 MB of memory"), ({"job_seconds": 0}, 0, "0 seconds")]
)
def test_a_job_past_a_limit_is_ended_and_refused(jobs, settings, limit, megabytes, says):
    settings.LIMITS = limit
    with pytest.raises(Refused) as refused:
        workers.run_job("hold", b"a", megabytes)
    assert says in refused.value.refusals[0].message


def test_jobs_wait_their_turn_and_too_many_are_refused(jobs, settings):
    settings.LIMITS = {"jobs": 1, "jobs_waiting": 1}
    with ThreadPoolExecutor() as pool:
        admitted = [pool.submit(workers.run_job, "hold", name, 0) for name in (b"a", b"b")]
        try:
            while workers.QUEUE._admitted < 2 or not list(jobs.glob("started-*")):
                assert not any(job.done() for job in admitted)
            with pytest.raises(limits.TooOften):
                workers.run_job("hold", b"c", 0)
            assert len(list(jobs.glob("started-*"))) == 1
        finally:
            (jobs / "go").touch()
    assert [job.result() for job in admitted] == [b"done", b"done"]


def test_a_job_that_breaks_says_why(jobs):
    with pytest.raises(RuntimeError, match="ValueError"):
        workers.run_job("hold", b"a", "not a number")


def test_the_server_loads_no_heavy_library_until_it_is_used():
    heavy = {"typst", "PIL", "fontTools", "openpyxl", "httpx", "psutil", "numpy"}
    script = f"import sys, emberwatch_site.asgi; print({heavy} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
