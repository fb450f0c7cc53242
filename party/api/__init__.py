from ninja import Router

from party.api import campaigns, sessions, stash

router = Router()
for module in (campaigns, sessions, stash):
    router.add_router("", module.router)
