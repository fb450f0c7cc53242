from ninja import Router

from party.api import approvals, campaigns, links, members, moments, notes, sessions, stash

router = Router()
for module in (campaigns, members, approvals, sessions, moments, notes, stash, links):
    router.add_router("", module.router)
