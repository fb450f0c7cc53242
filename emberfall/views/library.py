"""The party's spells, skills and enemies, and the editors for its own."""

from typing import Any

from django.http import Http404, HttpRequest, QueryDict

from common.forms import posted_fields, pressed
from emberfall.models import SavedParty
from emberfall.views.frame import Context, party_page
from rules.emberfall.actions.library import SINGULAR
from rules.emberfall.definitions import CALLINGS, DIE_SIZES, TIERS
from rules.emberfall.game import EMBERFALL
from rules.emberfall.party import Party
from rules.emberfall.powers import MAX_PARTS, Part
from rules.engine import ActionOrUndo

PART_KINDS = {
    "strike": "Strike",
    "resisted": "Resisted",
    "heal": "Heal",
    "edge": "Edge",
    "burden": "Burden",
    "guard": "Guard",
    "draw": "Draw every blow",
    "mark": "Mark a foe",
}


@party_page("emberfall/library.html")
def library(request: HttpRequest, saved: SavedParty, party: Party, section: str) -> Context:
    if section not in SINGULAR:
        raise Http404
    own = getattr(party, f"own_{section}")
    entries = [(key, entry, key in own) for key, entry in getattr(party, section).items()]
    return {
        "section": section,
        "sections": SINGULAR,
        "what": SINGULAR[section],
        "entries": sorted(entries, key=lambda row: not row[2]),
    }


def _written(form: QueryDict) -> tuple[ActionOrUndo, str]:
    """Read an editor's form as an action.

    A power's parts are numbered rows of fields; those with no kind are left out.
    """
    model = EMBERFALL.action_types.get(kind := pressed(form, "type"))
    fields: dict[str, Any] = posted_fields(model, form) if model else {"type": kind}
    rows = (posted_fields(Part, form, f"part{number}.") for number in range(MAX_PARTS))
    if isinstance(power := fields.get("spell") or fields.get("skill"), dict):
        power["parts"] = [row for row in rows if "kind" in row]
    return EMBERFALL.read_action(fields), ""


@party_page("emberfall/editor.html", read=_written, then="emberfall:library")
def editor(request: HttpRequest, saved: SavedParty, party: Party, section: str) -> Context:
    """Show the editor for a spell, skill or enemy. With the `key` of a starter entry, it begins a copy."""
    if section not in SINGULAR:
        raise Http404
    key = request.GET.get("key", "")
    entry = getattr(party, section).get(key)
    parts = [*map(dict, getattr(entry, "parts", [Part(kind="strike", dice=1)])), *[{}] * MAX_PARTS]
    return {
        "section": section,
        "what": SINGULAR[section],
        "entry": dict(entry or {}),
        "key": key if key in getattr(party, f"own_{section}") else "",
        "parts": parts[:MAX_PARTS],
        "part_kinds": PART_KINDS,
        "die_sizes": DIE_SIZES,
        "tiers": TIERS.values(),
        "casters": [calling for calling in CALLINGS.values() if calling.casting],
        "harms": ("physical", "fire", "poison", "magic"),
    }
