from characters.models.approvals import Approval
from characters.models.characters import Character, Passage
from characters.models.mirrors import Asset, InstinctShift, KnownComponent
from characters.models.plans import GoalList
from characters.models.portraits import Portrait
from characters.models.prompts import Prompt
from characters.models.replies import KeptReply

__all__ = [
    "Approval",
    "Asset",
    "Character",
    "GoalList",
    "InstinctShift",
    "KeptReply",
    "KnownComponent",
    "Passage",
    "Portrait",
    "Prompt",
]
