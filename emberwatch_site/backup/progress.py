import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
STEP = 2000


def with_progress(name: str, things: Iterable[T], total: int) -> Iterator[T]:
    """Counts on one line of a terminal. A log gets only the final count."""
    done = 0
    for done, thing in enumerate(things, 1):
        if done % STEP == 0 and sys.stderr.isatty():
            print(f"  {name}: {done:,} of {total:,}", end="\r", file=sys.stderr, flush=True)
        yield thing
    if done:
        print(f"  {name}: {done:,} of {total:,}", file=sys.stderr)
