from ninja import Router

from play.api import hits, together

router = Router()
for module in (hits, together):
    router.add_router("", module.router)
