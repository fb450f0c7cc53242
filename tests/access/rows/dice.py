from tests.access.routes import ANYONE, BRIN, CAMPAIGN, CAMPAIGN_GM, MEMBERS, OWNER_AND_GM, SIGNED_IN, Row
from tests.fixtures.rolls import WATCHING

ROWS = [
    Row(f"GET {BRIN}/gains/", OWNER_AND_GM),
    Row("GET /odds/", ANYONE),
    Row(f"POST /api/v1{CAMPAIGN}/roll-calls", CAMPAIGN_GM, {"skill": "sneak"}),
    Row(f"GET /api/v1{CAMPAIGN}/roll-calls", MEMBERS),
    Row(f"DELETE /api/v1{CAMPAIGN}/roll-calls/{{roll_call.pk}}", CAMPAIGN_GM),
    Row(f"GET /api/v1{BRIN}/gains", OWNER_AND_GM),
    Row(f"GET /api/v1{BRIN}/gains/compare?target=sneak", OWNER_AND_GM),
    Row("GET /api/v1/odds?dice=6&keep=3", SIGNED_IN),
    Row(f"POST /api/v1{BRIN}/rolls", OWNER_AND_GM, WATCHING),
    Row(f"POST /api/v1{BRIN}/rolls/preview", OWNER_AND_GM, WATCHING, stores_nothing="a preview"),
    Row(f"GET /api/v1{BRIN}/rolls", OWNER_AND_GM),
    Row(f"POST /api/v1{CAMPAIGN}/rolls", MEMBERS, {"dice": 3}),
    Row(f"GET /api/v1{CAMPAIGN}/rolls", MEMBERS),
    Row("GET /api/v1/rolls/{hidden_roll.pk}", OWNER_AND_GM),
    Row("POST /api/v1/rolls/{hidden_roll.pk}/reveal", OWNER_AND_GM),
]
