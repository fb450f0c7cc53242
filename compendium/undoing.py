"""Taking back a whole import."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from django.db import transaction
from django.http import Http404

from accounts.models import User
from compendium import clashes, library
from compendium.kinds import KINDS, Kind
from compendium.models import Entry, Import
from rules.values import Refusal, Refused
from rules.words import joined

KEYS_AT_ONCE = 500
MOST_NAMED = 5
TOO_LATE = Refusal("no_import", "That import has been undone already, or there has been another since.")


class Undone(NamedTuple):
    removed: int
    restored: int
    # The names of those that were edited after the import, and so were left as they are.
    kept: list[str]

    @property
    def message(self) -> str:
        done = f"Undid the import: {self.removed:,} removed, {self.restored:,} put back as before."
        more = [f"{len(self.kept) - MOST_NAMED} more"] if len(self.kept) > MOST_NAMED else []
        return f"{done} Kept {joined([*self.kept[:MOST_NAMED], *more])}, edited since." if self.kept else done


def digest_of(data: Any) -> int:
    return crc32(json.dumps(data, sort_keys=True).encode())


def remember(owner: User, summary: str, written: Mapping[Kind[Any], Sequence[Any]]) -> Import:
    """Record what an import is about to overwrite, so that it can be undone.

    The record replaces that of any earlier import. The caller holds the lock.
    """
    before = []
    for kind, things in written.items():
        stored = Entry.objects.filter(owner=owner, kind=kind.key).values_list("key", "data", "format")
        earlier = {key: [data, version] for key, data, version in stored} if things else {}
        before += [[kind.key, each.key, digest_of(Entry().hold(each).data), earlier.get(each.key)] for each in things]
    Import.objects.filter(owner=owner, campaign=None).delete()
    return Import.objects.create(owner=owner, summary=summary, before=before)


@transaction.atomic
def undo_import(owner: User, import_id: str) -> Undone:
    library.lock(owner)
    record = Import.objects.filter(owner=owner, campaign=None, pk=import_id).first()
    if record is None:
        raise Http404 if Import.objects.filter(pk=import_id).exists() else Refused(TOO_LATE)
    removed = restored = 0
    kept: list[str] = []
    for kind in KINDS.values():
        entries = Entry.objects.filter(owner=owner, kind=kind.key)
        now = dict(entries.values_list("key", "data"))
        written = [row[1:] for row in record.before if row[0] == kind.key and row[1] in now]
        kept += [now[key]["name"] for key, digest, _ in written if digest_of(now[key]) != digest]
        untouched = {key: earlier for key, digest, earlier in written if digest_of(now[key]) == digest}
        new = [key for key, earlier in untouched.items() if earlier is None]
        for start in range(0, len(new), KEYS_AT_ONCE):
            entries.filter(key__in=new[start : start + KEYS_AT_ONCE]).delete()
        clashes.forget(owner, kind, new)
        library.store(owner, kind, [kind.read(*earlier) for earlier in untouched.values() if earlier])
        removed, restored = removed + len(new), restored + len(untouched) - len(new)
    record.delete()
    return Undone(removed, restored, kept)
