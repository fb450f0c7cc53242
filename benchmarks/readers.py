"""One attempt on each reader: a damaged sample goes in, and whatever is taken must then show and export.

Import it once Django is set up.
"""

import io
import json
from contextlib import contextmanager, redirect_stderr
from functools import partialmethod

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import transaction
from django.test import Client

from accounts.sessions import BACKEND
from accounts.tokens import issue_token
from benchmarks import cast
from benchmarks.damage import damaged_bytes, damaged_json, damaged_text, damaged_zip
from benchmarks.sites import ROOT
from compendium.reading import read_talents
from compendium.reading.text import without_colour_codes
from emberwatch_site.backup.reading import restore_backup
from ledger.history import faults
from ledger.models import Ledger
from rules.emberwatch.game import EMBERWATCH
from rules.values import refuse
from sheets.tabs import tab_urls
from tests.compendium.reading.pastes import lost_lines

SAMPLES = ROOT / "tests/samples"
STAT_BLOCKS = "Name,HP,Soak,Attacks,Resistances,Immunities\nWasp,12,4,Sting 5k3 poison; Bite 4k2,Fire 2,Poison\n"
GEAR = "Name,Kind,Cost,Skill,Dice,Keep,Range,Tags,Description\nSling,Weapon,3,Ranged,1,2,60,Light,It hums.\n"


def samples(*patterns):
    return [path.read_text() for pattern in patterns for path in sorted(SAMPLES.glob(pattern))]


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Readers:
    """Each method named in `NAMES` tries one case. It raises `Refused` if the reader refused it."""

    NAMES = ("paste", "markdown", "csv", "workbook", "pack", "character", "draft", "party", "tale", "backup")

    def __init__(self):
        table = cast.table_of(0)
        self.campaign, self.browser = table.campaign, Client()
        self.browser.force_login(table.gm.user, backend=BACKEND)
        self.program = Client(headers={"Authorization": f"Bearer {issue_token(table.gm.user, 'Fuzz')}"})

    def send(self, path, data):
        reply = self.program.post(f"/api/v1{path}", data, content_type="application/octet-stream")
        if reply.status_code in (400, 413, 422):
            refuse("refused", "It was refused.")
        assert reply.status_code in (200, 201), reply.content
        return reply.json()

    def show(self, *addresses):
        for address in addresses:
            assert self.browser.get(address, follow=True).status_code == 200, address

    @rolled_back()
    def _import_list(self, data, format):
        if self.send(f"/talents/import?format={format}&preview=true", data)["stat_blocks"]:
            self.send(f"/campaigns/{self.campaign}/stat-block-imports?format={format}", data)
        else:
            self.send(f"/talents/import?format={format}&accept_suggestions=true", data)
            assert self.program.get("/api/v1/library/export").status_code == 200

    def _list(self, format, texts, damage, rng):
        self._import_list(damage(rng.choice(texts), rng), format)

    markdown = partialmethod(_list, "text", samples("talent-lists/*.m*"), damaged_bytes)
    csv = partialmethod(_list, "csv", [*samples("**/*.csv"), STAT_BLOCKS, GEAR], damaged_bytes)
    pack = partialmethod(_list, "pack", samples("pack-v1.json"), damaged_json)

    def workbook(self, rng):
        self._import_list(damaged_zip((SAMPLES / "talents.xlsx").read_bytes(), rng), "xlsx")

    def paste(self, rng):
        (text,) = samples("talents.txt")
        self._import_list(damaged_bytes(text, rng), "text")
        data = damaged_text(text, rng).encode(errors="replace")
        lost = lost_lines(without_colour_codes(data.decode()), read_talents(data, "text"))
        assert not lost, lost

    @rolled_back()
    def character(self, rng):
        made = self.send("/characters/import", damaged_json(*samples("character-file-v1.json"), rng))["id"]
        assert not list(faults(EMBERWATCH, Ledger.objects.get(character=made)))
        self.show(*tab_urls(made).values(), f"/characters/{made}/export/")

    @rolled_back()
    def draft(self, rng):
        draft = json.dumps(cast.BRIN.model_dump(mode="json") | {"concept": {"notes": "Owes the ferryman."}})
        self.show(f"/characters/{self.send('/characters/import', damaged_json(draft, rng))['id']}/")

    @rolled_back()
    def party(self, rng):
        made = self.send("/emberfall/parties/import", damaged_json(*samples("emberfall-party-1.json"), rng))["id"]
        self.show(*(f"/emberfall/{made}/{page}" for page in ("", "fight/", "legend/", "history/", "export/")))

    @rolled_back()
    def tale(self, rng):
        self.send("/emberfall/tales", damaged_bytes(*samples("the-locked-mill.toml"), rng))

    def backup(self, rng):
        path = settings.DATA_DIR / "damaged.zip"
        path.write_bytes(damaged_zip((SAMPLES / "release-0.1.0/backup.zip").read_bytes(), rng))
        call_command("flush", interactive=False, verbosity=0)
        try:
            with redirect_stderr(io.StringIO()):
                restore_backup(path)
        except CommandError as error:
            refuse("refused", str(error))
