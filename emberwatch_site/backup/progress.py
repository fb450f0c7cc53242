import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
STEP = 2000


def with_progress(name: str, things: Iterable[T], total: int) -> Iterator[T]:
    """Yield the things while printing a count: a running one on a terminal, and only the final one in a log."""
    done = 0
    for done, thing in enumerate(things, 1):
        if done % STEP == 0 and sys.stderr.isatty():
            print(f"  {name}: {done:,} of {total:,}", end="\r", file=sys.stderr, flush=True)
        yield thing
    if done:
        print(f"  {name}: {done:,} of {total:,}", file=sys.stderr)
