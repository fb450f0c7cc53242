"""Feeds damaged samples to the Talent paste reader and to the character importer, for a while each.

python -m benchmarks.fuzz [--minutes 10] [--seed 1] [--database sqlite]
"""

import json
import random
import sys
import time
import traceback
from collections import Counter
from copy import deepcopy
from functools import partial
from itertools import count

from django.db import transaction
from django.test import Client

from benchmarks import sites
from benchmarks.timing import print_table
from rules.values import Refused

SAMPLES = sites.ROOT / "tests/samples"
ODD_NUMBERS = [-1, 0, 1, 2, 3, 7, 11, 61, 999, 10**6, -(10**6), 2**63, 10**400, 1.5, float("nan")]
ODD_TEXTS = ["", " ", "\0", "\ud800", "<b>", "=1+1", "{0}", "%s", "#x", "Requires:", "\u202e", "\u00ad", "é" * 300]
ODD_VALUES = [None, True, [], {}, [[]], [None], {"": 1}, *ODD_NUMBERS, *ODD_TEXTS]


def damaged_text(text, rng):
    start = rng.randrange(len(text) + 1)
    end = start + rng.choice([0, 1, 5, 80])
    elsewhere = text[rng.randrange(len(text) + 1) :][: rng.randrange(120)]
    return text[:start] + rng.choice(["", "\n", "\r", "-\n", elsewhere, rng.choice(ODD_TEXTS)]) + text[end:]


def _places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def damage_tree(tree, rng):
    """Damage a parsed JSON file in place, at random.

    Most often it changes a value wherever it stands, so that the file still adds up and gets further in.
    """
    places = list(_places(tree))
    node, key = rng.choice(places)
    was, donor, donor_key = node[key], *rng.choice(places)
    alike = [other[key] for other, name in places if name == key]
    kind = ODD_NUMBERS if isinstance(was, int) else ODD_TEXTS
    value = deepcopy(rng.choice([rng.choice(ODD_VALUES), rng.choice(kind), rng.choice(alike), donor[donor_key]]))
    match rng.randrange(6):
        case 0:
            del node[key]
        case 1 if isinstance(node, list):
            node.insert(key, value)
        case 1:
            node[key] = value
        case _:
            for other in [other for other, name in places if name == key and other[name] == was]:
                other[key] = deepcopy(value)


def try_paste(rng):
    from compendium.reading import read_talents
    from tests.compendium.pastes import lost_lines

    paste = (SAMPLES / "talents.txt").read_text()
    for _ in range(rng.randint(1, 30)):
        paste = damaged_text(paste, rng)
    data = paste.encode(errors="replace")
    lost = lost_lines(data.decode(), read_talents(data, "text"))
    assert not lost, lost


@transaction.atomic
def try_character_file(user, browser, rng):
    """Import one damaged character file. If it is accepted, it must also verify, show on every tab and export."""
    from ledger.history import faults
    from rules.emberwatch.game import EMBERWATCH
    from sheets.exports.file import import_character
    from sheets.tabs import tab_urls

    tree = json.loads((SAMPLES / "character-file-v1.json").read_text())
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        damage_tree(tree, rng)
    text = damaged_text(json.dumps(tree), rng) if rng.random() < 0.05 else json.dumps(tree)
    seat = import_character(user, text.encode(errors="replace"))
    assert not list(faults(EMBERWATCH, seat.ledger))
    for address in [*tab_urls(seat.id).values(), f"/characters/{seat.id}/export/"]:
        assert browser.get(address).status_code == 200, address
    transaction.set_rollback(True)


def outcomes(attempt, options):
    tally, end = Counter(), time.monotonic() + 60 * options.minutes
    for case in count():
        if time.monotonic() > end:
            break
        try:
            attempt(random.Random(f"{options.seed}:{case}"))
            tally["Taken"] += 1
        except Refused:
            tally["Refused"] += 1
        except Exception:
            tally["Faults"] += 1
            print(f"Case {options.seed}:{case}\n{traceback.format_exc(limit=-4)}", file=sys.stderr)
    return tally


def measure(kind, options):
    with sites.scratch_site(kind) as site:
        from django.conf import settings

        from accounts.sessions import BACKEND
        from benchmarks.cast import newcomer

        settings.STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
        settings.LIMITS["requests"] = sys.maxsize
        user, browser = newcomer().user, Client()
        browser.force_login(user, backend=BACKEND)
        attempts = {"Character files": partial(try_character_file, user, browser), "Pasted Talents": try_paste}
        tallies = {name: outcomes(attempt, options) for name, attempt in attempts.items()}
        columns = ["Taken", "Refused", "Faults"]
        rows = [[name, *(f"{tally[column]:,}" for column in columns)] for name, tally in tallies.items()]
        print_table([site.database.title, *columns], rows)
        sys.exit(any(tally["Faults"] for tally in tallies.values()))


if __name__ == "__main__":
    parser = sites.parser(__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="for each reader")
    parser.add_argument("--seed", type=int, default=1)
    sites.on_each_database(parser.parse_args(), measure)
