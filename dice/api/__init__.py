from ninja import Router

from dice.api import odds

router = Router(tags=["dice"])
router.add_router("", odds.router)
