from compendium.forms.gear import GearEditor
from compendium.forms.talents import TalentEditor

__all__ = ["GearEditor", "TalentEditor"]
