from ninja import Router

from party.api import approvals, campaigns, encounters, members, sessions, stash

router = Router()
for module in (campaigns, encounters, members, approvals, sessions, stash):
    router.add_router("", module.router)
