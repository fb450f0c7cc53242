from ninja import Router

from play.api import hits, party

router = Router()
for module in (hits, party):
    router.add_router("", module.router)
