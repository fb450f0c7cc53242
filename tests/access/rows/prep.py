from tests.access.table import CAMPAIGN_GM, Row
from tests.fixtures.encounters import WIGHT

CAMPAIGN = "/campaigns/{campaign.pk}"

ROWS = [
    Row(f"POST /api/v1{CAMPAIGN}/forecast", CAMPAIGN_GM, {"enemies": [{"block": WIGHT}]}),
]
