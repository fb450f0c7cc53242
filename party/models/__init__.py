from party.models.awards import Award

__all__ = ["Award"]
