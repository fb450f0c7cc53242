"""Stat blocks as cards to print, and as a pack to share."""

from collections.abc import Iterable

from django.http import HttpResponse

from common.downloads import download
from common.printing import Paper, pdf_download, print_document
from compendium.packs import VERSION, Pack
from rules.emberwatch.combat.stat_blocks import StatBlock


def _card(block: StatBlock) -> dict[str, str]:
    lines = [*(f"{attack.name}: {attack.text}" for attack in block.attacks), ", ".join(block.defences), block.notes]
    about = f"{block.hp} HP · {block.soak} Soak · Speed {block.speed} · Pool {block.dice}k{block.keep}"
    return {"kind": "Stat block", "name": block.name, "about": about, "text": "\n".join(filter(None, lines))}


def cards_file(title: str, blocks: Iterable[StatBlock], paper: Paper) -> HttpResponse:
    return pdf_download(print_document("cards", {"name": title, "cards": list(map(_card, blocks))}, paper), title)


def pack_file(title: str, blocks: Iterable[StatBlock]) -> HttpResponse:
    pack = Pack(format="emberwatch-pack", version=VERSION, stat_blocks=tuple(blocks))
    return download(pack.model_dump_json(exclude_defaults=True, indent=1), title, "json", "application/json")
