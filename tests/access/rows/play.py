from tests.access.routes import ANN_AND_GM, BRIN, CAMPAIGN, CAMPAIGN_GM, OWNER_AND_GM, SIGNED_IN, Row

HIT = {"amount": 5}
GIFT = {"to": "{corra.pk}", "item": 1}

ROWS = [
    Row(f"GET /api/v1{BRIN}/waiting", OWNER_AND_GM),
    Row(f"DELETE /api/v1{BRIN}/waiting/{{waiting_hit.pk}}", OWNER_AND_GM),
    Row(f"POST /api/v1{BRIN}/waiting/{{waiting_spell.pk}}/receive", OWNER_AND_GM, {"resistance": None}),
    Row(f"POST /api/v1{BRIN}/hits", OWNER_AND_GM, HIT),
    Row(f"POST /api/v1{BRIN}/soak/odds", OWNER_AND_GM, {"hit": HIT}, stores_nothing="a look at the odds"),
    Row(f"POST /api/v1{BRIN}/soak", OWNER_AND_GM, {"hit": HIT}),
    Row(f"POST /api/v1{BRIN}/soak/{{rolled_hit.pk}}/apply", OWNER_AND_GM, {"dodge": True}),
    Row(
        f"POST /api/v1{BRIN}/acquire/odds",
        OWNER_AND_GM,
        {"item": "bow", "instinct": "kinship"},
        stores_nothing="a look at the odds",
    ),
    Row(f"POST /api/v1{BRIN}/talents/rallying-cry/use", OWNER_AND_GM, {"target": "{corra.pk}"}, given="brins_cry"),
    Row(f"POST /api/v1{BRIN}/stabilize", OWNER_AND_GM, {"target": "{corra.pk}"}, given="dying_corra"),
    Row(f"POST /api/v1{BRIN}/gifts", OWNER_AND_GM, GIFT),
    Row(f"GET /api/v1{BRIN}/journal", OWNER_AND_GM),
    Row("GET /api/v1/breath-topic", SIGNED_IN),
    Row("POST /api/v1/rolls/{brins_bind.pk}/send", ANN_AND_GM, {"targets": ["{corra.pk}"]}),
    Row(f"POST /api/v1{CAMPAIGN}/rest", CAMPAIGN_GM),
]
