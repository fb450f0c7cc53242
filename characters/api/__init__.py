from ninja import Router

router = Router()

# Fixed paths, such as /characters/import, must come before /characters/ID.
# All the methods of one path must be in one module.
for module in ("drafts", "files", "shelf", "ledger", "growth", "table", "together", "characters"):
    router.add_router("", f"characters.api.{module}.router")
