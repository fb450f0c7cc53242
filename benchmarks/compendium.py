"""Times the Talent search and the import with 2,000 Talents, in turns with the same pages over an empty library.

python -m benchmarks.compendium [--database sqlite]
"""

from functools import partial

from benchmarks import sites
from benchmarks.timing import Stopwatch, print_table
from benchmarks.visitors import Visitor

TURNS = 21
TALENTS = 2000
PAGES = ["/compendium/talents/", "/compendium/talents/?q=soak&type=passive", "/compendium/prerequisites/"]


def long_list() -> bytes:
    entries = (
        f"Talent {n}\nPassive\n{f'Requires: Talent {n - 1}' if n % 4 else ''}\n"
        f"Long seasons on the road have toughened you. You gain +{n % 6 + 1} Soak.\n#Defense#Group {n % 40}\n"
        for n in range(TALENTS)
    )
    return "\n".join(entries).encode()


def measure(kind, options):
    with sites.scratch_site(kind) as site:
        from benchmarks.cast import newcomer
        from compendium.importing import plan_import, run_import

        watch, data, readers = Stopwatch(), long_list(), {"empty": newcomer(), "full": newcomer()}
        watch.time("preview", partial(plan_import, readers["full"].user, data, "text"))
        watch.time("import", partial(run_import, readers["full"].user, data, "text", lambda key, at: True))
        server = site.serve()
        visitors = {library: Visitor(server, reader.session) for library, reader in readers.items()}
        for page in PAGES * TURNS:
            for library, visitor in visitors.items():
                watch.time((page, library), partial(visitor.get, page))
        preview, importing = watch.median("preview"), watch.median("import")
        print(f"{site.database.title}. Preview: {preview:.0f} ms. Import: {importing:.0f} ms.\n")
        times = [(page, watch.median((page, "empty")), watch.median((page, "full"))) for page in PAGES]
        rows = [[page, f"{empty:.1f}", f"{full:.1f}", f"{full / empty:.1f}"] for page, empty, full in times]
        print_table(["Page", "Empty, ms", f"{TALENTS:,} Talents, ms", "Ratio"], rows)


if __name__ == "__main__":
    sites.on_each_database(sites.parser(__doc__).parse_args(), measure)
