from django.http import HttpRequest
from ninja import Router

from accounts.access import current_user
from dice.api.rolls import LoggedRoll, logged
from sheets import taking_back

router = Router()


@router.post("/rolls/{slug:roll_id}/take-back", response=LoggedRoll)
def take_roll_back(request: HttpRequest, roll_id: str) -> LoggedRoll:
    """Take a slip back. It stays in the log, and what it did is undone. A Lash or a burned Asset takes the GM."""
    return logged(taking_back.take_back(current_user(request), roll_id))
