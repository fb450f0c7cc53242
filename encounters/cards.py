"""Stat blocks as cards to print, and as a pack to share."""

from django.http import HttpResponse

from campaigns.models import Member
from common.downloads import download
from common.printing import Paper, pdf_download, print_cards
from compendium.packs import VERSION, Pack
from encounters import preparing, saved_blocks
from rules.emberwatch.combat.bestiary import RoleKey, search
from rules.emberwatch.combat.squads import Level
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.values import Line, Value, refuse


class WantedCards(Value):
    """The choice of cards to print: a prepared encounter's, the bestiary's at a level, or else the GM's own."""

    prepared: Line = ""
    level: Level | None = None
    q: Line = ""
    role: RoleKey | None = None
    paper: Paper = "a4"


def _card(block: StatBlock) -> dict[str, str]:
    lines = [*(f"{attack.name}: {attack.text}" for attack in block.attacks), ", ".join(block.defences)]
    text = "\n".join(filter(None, lines)) + f"\n\n{block.notes}"
    about = f"{block.hp} HP · {block.soak} Soak · Speed {block.speed} · Pool {block.dice}k{block.keep}"
    return {"kind": "Stat block", "name": block.name, "about": about, "text": text.strip()}


def _blocks(gm: Member, asked: WantedCards) -> list[StatBlock]:
    if asked.prepared:
        return [each.block for each in preparing.prepared_at(gm, asked.prepared).plan.enemies]
    if asked.level:
        return [each.at(asked.level) for each in search(asked.q, asked.role)]
    return [each.block for each in saved_blocks.blocks_of(gm)]


def cards_file(gm: Member, asked: WantedCards) -> HttpResponse:
    title, cards = "Stat blocks", list(map(_card, _blocks(gm, asked)))
    if not cards:
        refuse("nothing_to_print", "There is no stat block to print.")
    return pdf_download(print_cards(title, cards, asked.paper), title)


def pack_file(gm: Member) -> HttpResponse:
    """Download the stat blocks of all the GM's campaigns as a pack.

    Of two with one name, this campaign's is kept, since an import would merge them.
    """
    blocks: dict[str, StatBlock] = {}
    for saved in saved_blocks.blocks_of(gm):
        blocks.setdefault(saved.block.name.casefold(), saved.block)
    pack = Pack(format="emberwatch-pack", version=VERSION, stat_blocks=tuple(blocks.values()))
    text = pack.model_dump_json(exclude_defaults=True, indent=1)
    return download(text, f"{gm.campaign.name} stat blocks", "json", "application/json")
