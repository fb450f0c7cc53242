from party.models.awards import Award
from party.models.stash import StashedAsset

__all__ = ["Award", "StashedAsset"]
