from ninja import Router

from sheets.api import files, rolls, talents

router = Router()
for module in (files, rolls, talents):
    router.add_router("", module.router)
