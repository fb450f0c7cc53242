from django.http import HttpRequest
from ninja import Router

from accounts.access import current_user
from dice.api.rolls import LoggedRoll, logged
from sheets import taking_back

router = Router()


@router.post("/rolls/{slug:roll_id}/take-back", response=LoggedRoll)
def take_roll_back(request: HttpRequest, roll_id: str) -> LoggedRoll:
    """Take back a mistaken roll, and undo what it did.

    It stays in the log, struck through. Only the GM can take back one that Lashed or burned an Asset.
    """
    return logged(taking_back.take_back(current_user(request), roll_id))
