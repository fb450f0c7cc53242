from ninja import Router

from party.api import campaigns, sessions

router = Router()
for module in (campaigns, sessions):
    router.add_router("", module.router)
