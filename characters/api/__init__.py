from ninja import Router

router = Router()

# All the methods of one path must be in one module.
for module in ("drafts", "collection", "ledger", "growth", "characters"):
    router.add_router("", f"characters.api.{module}.router")
