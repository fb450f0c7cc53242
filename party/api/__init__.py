from ninja import Router

from party.api import approvals, campaigns, links, members, moments, sessions, stash

router = Router()
for module in (campaigns, members, approvals, sessions, moments, stash, links):
    router.add_router("", module.router)
