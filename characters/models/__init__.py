from characters.models.approvals import Approval
from characters.models.characters import Character, Passage
from characters.models.mirrors import Asset, InstinctShift, KnownComponent

__all__ = ["Approval", "Asset", "Character", "InstinctShift", "KnownComponent", "Passage"]
