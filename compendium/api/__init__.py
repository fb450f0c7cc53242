from ninja import Router

from compendium.api import campaigns, entries, files, reference

router = Router(tags=["compendium"])
# Files first, or "/talents/import" would be read as a Talent's key.
for module in (files, entries, campaigns, reference):
    router.add_router("", module.router)
