from tests.access.table import CAMPAIGN_GM, MEMBERS, OK, SIGN_IN, SIGNED_IN, Row, Who
from tests.fixtures.encounters import WIGHT

CAMPAIGN = "/campaigns/{campaign.pk}"
ENCOUNTER = f"{CAMPAIGN}/encounter"
SUMMONER_AND_GM = Who(SIGN_IN, sam=404, ben=403, ann=OK, gail=OK)

ROWS = [
    Row(f"GET {ENCOUNTER}/", MEMBERS),
    Row(f"POST {ENCOUNTER}/orders/", CAMPAIGN_GM, {"type": "call_initiative", "preset": "chaos"}),
    Row(f"GET {CAMPAIGN}/prep/", CAMPAIGN_GM),
    Row(f"GET {ENCOUNTER}/initiative/", CAMPAIGN_GM),
    Row(f"GET {ENCOUNTER}/enemies/", CAMPAIGN_GM),
    Row(f"GET {ENCOUNTER}/enemies/{{struck_ally.id}}/", SUMMONER_AND_GM),
    Row(f"GET {ENCOUNTER}/enemies/{{struck_ally.id}}/{{allys_hit.id}}/", SUMMONER_AND_GM),
    Row(f"POST {ENCOUNTER}/imports/", CAMPAIGN_GM, {"source": "{sealed_blocks}"}),
    Row(f"POST {ENCOUNTER}/imports/{{imported_blocks}}/undo/", CAMPAIGN_GM),
    Row(f"POST /api/v1{CAMPAIGN}/stat-block-imports", CAMPAIGN_GM, b"Name,HP\nEel,9"),
    Row(f"POST /api/v1{CAMPAIGN}/stat-block-imports/{{imported_blocks}}/undo", CAMPAIGN_GM),
    Row(f"GET {ENCOUNTER}/stat-blocks/new/", CAMPAIGN_GM),
    Row(f"POST {ENCOUNTER}/stat-blocks/{{saved_wight.pk}}/", CAMPAIGN_GM, {"delete": "yes"}),
    Row(f"GET {CAMPAIGN}/reference/", MEMBERS),
    Row(f"GET /api/v1{ENCOUNTER}", MEMBERS),
    Row(f"POST /api/v1{ENCOUNTER}/actions", CAMPAIGN_GM, {"type": "add_enemy", "block": WIGHT}),
    Row(f"GET /api/v1{CAMPAIGN}/stat-blocks", CAMPAIGN_GM),
    Row(f"POST /api/v1{CAMPAIGN}/stat-blocks", CAMPAIGN_GM, WIGHT),
    Row(f"PUT /api/v1{CAMPAIGN}/stat-blocks/{{saved_wight.pk}}", CAMPAIGN_GM, WIGHT),
    Row(f"DELETE /api/v1{CAMPAIGN}/stat-blocks/{{saved_wight.pk}}", CAMPAIGN_GM),
    Row("GET /api/v1/initiative-pairings", SIGNED_IN),
    Row("GET /api/v1/gm-reference", SIGNED_IN),
]
