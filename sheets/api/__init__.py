from ninja import Router

from sheets.api import files, talents

router = Router()
for module in (files, talents):
    router.add_router("", module.router)
