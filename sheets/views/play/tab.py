"""The Play section: the turn, what is at hand, and the skills."""

from django.http import HttpRequest

from characters.access import Seat
from characters.composer import as_query
from rules.emberwatch.combat.aiming import side_of
from rules.emberwatch.talents.counters import tracks
from rules.emberwatch.talents.effects import effects_of
from sheets.views.frame import Context, sheet_page
from spells import spellbook

# More would push the skills out of reach. The rest are cast from Magic, also with one tap.
SPELLS_AT_HAND = 6


@sheet_page("sheets/play.html")
def play(request: HttpRequest, seat: Seat) -> Context:
    if not seat.may_act:
        return {}
    sheet, state = seat.sheet, seat.state
    saved = spellbook.saved_spells(seat.id) if sheet.is_caster else []
    pages = [spellbook.page_of(seat, spell) for spell in saved[:SPELLS_AT_HAND]]
    in_hand = [attack for attack in sheet.attacks if attack.carried and attack.carried.place != "stowed"]
    in_hand = in_hand or [attack for attack in sheet.attacks if attack.carried is None]
    counted = dict.fromkeys(taken.talent.key for taken in state.talents if taken.talent.counters)
    return {
        "skills": tuple(
            (key, line.skill.name, line.rank, line.recipe.dice_rolled, line.recipe.dice_kept)
            for key, line in sheet.skills.items()
            if line.recipe
        ),
        "in_hand": in_hand,
        "other_attacks": [attack for attack in sheet.attacks if not any(attack is each for each in in_hand)],
        "spells": [(page, as_query(page.saved.spell)) for page in pages if not page.mark],
        "more_spells": len(saved) - len(pages),
        "heals": any(side_of(spell.spell, spell.spell) == "ally" for spell in saved),
        "quills": [taken.talent for taken in state.talents if effects_of(taken.talent).aimed == "prick"],
        "tracks": [track for key in counted for track in tracks(state, key)],
    }
