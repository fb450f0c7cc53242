from ninja import Router

from dice.api import calls, gains, odds, rolls

router = Router(tags=["dice"])
for module in (odds, rolls, calls, gains):
    router.add_router("", module.router)
