from tests.access.routes import BRIN, CAMPAIGN, MEMBERS, OWNER_AND_GM, Row

ROWS = [
    Row(f"GET {CAMPAIGN}/events/", MEMBERS),
    Row(f"GET {BRIN}/events/", OWNER_AND_GM),
    Row(f"GET /api/v1{CAMPAIGN}/events", MEMBERS),
    Row(f"GET /api/v1{BRIN}/events", OWNER_AND_GM),
]
