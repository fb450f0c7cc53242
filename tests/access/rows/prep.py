from tests.access.table import CAMPAIGN_GM, MEMBERS, OWNER_AND_GM, SIGNED_IN, Row
from tests.fixtures.encounters import WIGHT

CAMPAIGN = "/campaigns/{campaign.pk}"
API = f"/api/v1{CAMPAIGN}"
PREPARED = f"{API}/prepared-encounters"

ROWS = [
    Row(f"POST {API}/forecast", CAMPAIGN_GM, {"enemies": [{"block": WIGHT}]}),
    Row(f"POST {API}/forecast/suggest", CAMPAIGN_GM, {"danger": "easy"}),
    Row(f"POST {API}/forecast/adjust", CAMPAIGN_GM, {"enemies": [{"block": WIGHT}], "direction": "harder"}),
    Row(f"POST {API}/ready-made-party", CAMPAIGN_GM),
    Row(f"POST {CAMPAIGN}/prep/ready-made/", CAMPAIGN_GM),
    Row(f"GET {API}/stat-block-cards", CAMPAIGN_GM, given="saved_wight"),
    Row(f"GET {API}/stat-block-pack", CAMPAIGN_GM),
    Row("GET /api/v1/creatures", SIGNED_IN),
    Row(f"GET {PREPARED}", CAMPAIGN_GM),
    Row(f"POST {PREPARED}", CAMPAIGN_GM, {"name": "Ambush"}),
    Row(f"PUT {PREPARED}/{{ambush.pk}}", CAMPAIGN_GM, {"name": "Ambush"}),
    Row(f"DELETE {PREPARED}/{{ambush.pk}}", CAMPAIGN_GM),
    Row(f"POST {PREPARED}/{{ambush.pk}}/start", CAMPAIGN_GM),
    Row(f"POST {PREPARED}/{{ambush.pk}}/loot", CAMPAIGN_GM),
    Row(f"POST {API}/stash-gear", CAMPAIGN_GM, {"gear": "sword"}),
    Row("POST /api/v1/characters/{brin.pk}/items/1/stash", OWNER_AND_GM, given="campaign"),
    Row("POST /characters/{brin.pk}/items/1/stash/", OWNER_AND_GM, given="campaign"),
    Row(f"GET {API}/note-pages", MEMBERS),
    Row(f"POST {API}/note-pages", CAMPAIGN_GM, {"title": "The mill"}),
    Row(f"PATCH {API}/note-pages/{{note_page.pk}}", CAMPAIGN_GM, {"revealed": True}),
    Row(f"DELETE {API}/note-pages/{{note_page.pk}}", CAMPAIGN_GM),
    Row(f"POST {CAMPAIGN}/notes/new/", CAMPAIGN_GM, {"title": "The mill"}),
    Row(f"GET {CAMPAIGN}/notes/{{note_page.pk}}/", CAMPAIGN_GM),
    Row(f"GET {CAMPAIGN}/handouts/", MEMBERS),
    Row(f"POST {CAMPAIGN}/prep/new/", CAMPAIGN_GM),
    Row(f"GET {CAMPAIGN}/prep/suggest/", CAMPAIGN_GM),
    Row(f"GET {CAMPAIGN}/prep/{{ambush.pk}}/", CAMPAIGN_GM),
    Row(f"POST {CAMPAIGN}/prep/{{ambush.pk}}/", CAMPAIGN_GM, {"more": "0"}),
    Row(f"POST {CAMPAIGN}/prep/{{ambush.pk}}/loot/", CAMPAIGN_GM),
    Row(f"GET {CAMPAIGN}/bestiary/", CAMPAIGN_GM),
    Row(f"GET {CAMPAIGN}/bestiary/cards/", CAMPAIGN_GM, given="saved_wight"),
    Row(f"GET {CAMPAIGN}/bestiary/pack/", CAMPAIGN_GM),
    Row(f"GET {CAMPAIGN}/encounter/forecast/", CAMPAIGN_GM),
    Row(f"GET {CAMPAIGN}/encounter/threats/", CAMPAIGN_GM),
]
