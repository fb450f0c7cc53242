"""Runs slow work in a process of its own, which is bounded in memory and time, and gives its memory back as it ends."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from common import limits
from common.queues import Queue
from rules.values import Refused

JOBS = Path(__file__).parent / "jobs"
WATCH_SECONDS = 0.02
QUEUE = Queue(limits.JOBS, limits.JOBS_WAITING)


def run_job(name: str, data: bytes, *arguments: str | int) -> bytes:
    """Run the script common/jobs/NAME.py with `data` as its input, and return its output. Past a limit, refuse."""
    # -P keeps the script's folder off the import path.
    command = [sys.executable, "-P", str(JOBS / f"{name}.py"), *map(str, arguments)]
    pipe = subprocess.PIPE
    with (
        QUEUE.turn(),
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as job,
        ThreadPoolExecutor(1) as pool,
    ):
        talk = pool.submit(job.communicate, data)
        deadline = time.monotonic() + limits.JOB_SECONDS.most
        try:
            while not wait([talk], WATCH_SECONDS).done:
                if _memory_of(job.pid) > limits.JOB_MEMORY.most_bytes:
                    raise Refused(limits.JOB_MEMORY.refusal)
                if time.monotonic() > deadline:
                    raise Refused(limits.JOB_SECONDS.refusal)
        finally:
            job.kill()
    output, errors = talk.result()
    if job.returncode:
        raise RuntimeError(f"The job {name} ended with {job.returncode}:\n{errors.decode(errors='replace')}")
    return output


def _memory_of(pid: int) -> int:
    """Return a job's resident bytes. They are watched from outside, because only Linux enforces a cap on memory."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # In a virtual environment on Windows, python.exe only launches the real one, which ends with it.
        family = [process, *process.children()] if psutil.WINDOWS else [process]
        return sum(member.memory_info().rss for member in family)
    return 0
