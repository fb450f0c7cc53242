"""Times the Talent search and the import with 2,000 Talents. Run: python -m benchmarks.compendium

Each search is given as a ratio to the same page with an empty library, measured in the same run.
"""

import os
import tempfile
from collections.abc import Callable
from statistics import median
from timeit import repeat

import django

TALENTS = 2000
PAGES = ["/compendium/talents/", "/compendium/talents/?q=soak&type=passive", "/compendium/prerequisites/"]


def milliseconds(work: Callable[[], object], runs: int) -> float:
    return median(repeat(work, number=1, repeat=runs)) * 1000


def long_list() -> bytes:
    entries = (
        f"Talent {n}\nPassive\n{f'Requires: Talent {n - 1}' if n % 4 else ''}\n"
        f"Long seasons on the road have toughened you. You gain +{n % 6 + 1} Soak.\n#Defense#Group {n % 40}\n"
        for n in range(TALENTS)
    )
    return "\n".join(entries).encode()


def measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    from accounts.models import User
    from compendium.importing import plan_import, run_import

    call_command("migrate", verbosity=0)
    user, client, data = User.objects.create_user("reader"), Client(), long_list()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")

    def pages() -> list[float]:
        return [milliseconds(lambda page=page: client.get(page), runs=21) for page in PAGES]  # type: ignore[misc]

    empty = pages()
    print(f"Preview: {milliseconds(lambda: plan_import(user, data, 'text'), runs=3):.0f} ms")
    print(f"Import: {milliseconds(lambda: run_import(user, data, 'text', lambda key, at: True), runs=1):.0f} ms")
    for page, before, after in zip(PAGES, empty, pages(), strict=True):
        print(f"{page}: {after:.1f} ms, {after / before:.1f} times the {before:.1f} ms with an empty library")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DJANGO_SETTINGS_MODULE": "emberwatch_site.settings", "EMBERWATCH_DATA_DIR": folder}
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        measure()
