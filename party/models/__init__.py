from party.models.awards import Award
from party.models.demo import DemoAccount
from party.models.stash import StashedAsset

__all__ = ["Award", "DemoAccount", "StashedAsset"]
