from tests.access.routes import CAMPAIGN, CAMPAIGN_GM, Row

ROWS = [
    Row(f"GET {CAMPAIGN}/discord/", CAMPAIGN_GM),
    Row("POST /campaigns/{webhook.campaign_id}/discord/", CAMPAIGN_GM, {"do": "disconnect"}),
    Row("GET /api/v1/campaigns/{webhook.campaign_id}/discord", CAMPAIGN_GM),
    Row("PUT /api/v1/campaigns/{webhook.campaign_id}/discord", CAMPAIGN_GM, {"rolls": False}),
    Row("DELETE /api/v1/campaigns/{webhook.campaign_id}/discord", CAMPAIGN_GM),
    Row(
        "POST /api/v1/campaigns/{webhook.campaign_id}/discord/test", CAMPAIGN_GM, stores_nothing="a message to Discord"
    ),
]
