from ninja import Router

router = Router()

for module in ("book", "parties", "odds"):
    router.add_router("", f"emberfall.api.{module}.router")
