from party.models.awards import Award
from party.models.demo import DemoAccount
from party.models.links import DisplayLink, LeftNote, SeatLink
from party.models.notes import NotePage
from party.models.stash import StashedAsset

__all__ = ["Award", "DemoAccount", "DisplayLink", "LeftNote", "NotePage", "SeatLink", "StashedAsset"]
