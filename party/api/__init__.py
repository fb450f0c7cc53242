from ninja import Router

from party.api import approvals, campaigns, members, moments, sessions, stash

router = Router()
for module in (campaigns, members, approvals, sessions, moments, stash):
    router.add_router("", module.router)
