from ninja import Router

router = Router()

# "players" comes before "parties", or /parties/join would be read as a party's id.
for module in ("book", "players", "parties", "odds", "tales"):
    router.add_router("", f"emberfall.api.{module}.router")
