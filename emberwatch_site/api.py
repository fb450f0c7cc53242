"""The root of the JSON API. Each app's router spells its own full paths."""

from ninja import NinjaAPI

from accounts.tokens import BearerToken

api = NinjaAPI(title="Emberwatch API", version="1", urls_namespace="api", auth=BearerToken())

for app in ("characters", "campaigns", "compendium", "spells", "party", "emberfall"):
    api.add_router("", f"{app}.api.router")
