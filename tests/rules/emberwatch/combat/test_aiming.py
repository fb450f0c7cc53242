import pytest

from rules.emberwatch.combat.aiming import side_of
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.spells import Spell


@pytest.mark.parametrize(
    ("effects", "form", "reach", "side"),
    [
        (["blast"], "ray", "close", "foe"),
        (["bind", "sense"], "ray", "close", "foe"),
        (["heal"], "touch", "touch", "ally"),
        (["heal"], "self", "self", "self"),
        (["heal", "blast"], "ray", "close", None),
        (["blast", "vigor"], "ray", "close", None),
        (["influence"], "ray", "close", "foe"),
        (["blast"], "sigil", "touch", None),
        (["sense"], "ray", "close", None),
    ],
)
def test_whom_a_spell_is_plainly_for(effects, form, reach, side):
    assert side_of(Spell(effects=effects, form=form, range=reach, potency=1), Intent(influence="shaken")) == side
