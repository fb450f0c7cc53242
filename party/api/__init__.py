from ninja import Router

from party.api import approvals, campaigns, members, sessions, stash

router = Router()
for module in (campaigns, members, approvals, sessions, stash):
    router.add_router("", module.router)
