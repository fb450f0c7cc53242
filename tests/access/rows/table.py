from tests.access.table import CAMPAIGN_GM, MEMBERS, OK, OWNER_AND_GM, SIGN_IN, SIGNED_IN, Row, Who

PAGE = "/characters/{brin.pk}"
API = f"/api/v1{PAGE}"
PARTY = "/campaigns/{campaign.pk}"
ROLLER_AND_GM = Who(SIGN_IN, sam=404, ben=403, ann=OK, gail=OK)
HIT = {"amount": 5}
GIFT = {"to": "{corra.pk}", "item": 1}

ROWS = [
    Row(f"POST {PAGE}/hit/", OWNER_AND_GM, HIT),
    Row(f"POST {PAGE}/hit/send/", OWNER_AND_GM, HIT),
    Row(f"POST {PAGE}/hit/{{rolled_hit.pk}}/", OWNER_AND_GM),
    Row(f"GET {PAGE}/temporary-soak/", OWNER_AND_GM),
    Row(f"POST {PAGE}/waiting/{{waiting_hit.pk}}/dismiss/", OWNER_AND_GM),
    Row(f"POST {PAGE}/waiting/{{waiting_spell.pk}}/receive/", OWNER_AND_GM),
    Row(f"GET {PAGE}/conditions/", OWNER_AND_GM),
    Row("GET /characters/{charmed_brin.pk}/conditions/charmed/resist/", OWNER_AND_GM),
    Row(f"POST {PAGE}/rest/", OWNER_AND_GM, {"recovery": "heal"}),
    Row(f"GET {PAGE}/breath/", OWNER_AND_GM),
    Row(f"GET {PAGE}/first-aid/", OWNER_AND_GM),
    Row(f"GET {PAGE}/gear/", OWNER_AND_GM),
    Row(f"GET {PAGE}/gear/new/", OWNER_AND_GM),
    Row(f"GET {PAGE}/gear/1/", OWNER_AND_GM),
    Row(f"GET {PAGE}/gear/1/numbers/", OWNER_AND_GM),
    Row(f"POST {PAGE}/give/", OWNER_AND_GM, GIFT),
    Row(f"GET {PAGE}/shop/", OWNER_AND_GM),
    Row(f"GET {PAGE}/acquire/?item=sword", OWNER_AND_GM),
    Row(f"GET {PAGE}/acquire/{{brins_bind.pk}}/", OWNER_AND_GM),
    Row(f"GET {PAGE}/assets/{{brins_asset.id}}/", OWNER_AND_GM),
    Row(f"POST {PAGE}/assets/{{brins_asset.id}}/stash/", OWNER_AND_GM),
    Row("POST /rolls/{brins_bind.pk}/send/", ROLLER_AND_GM, {"targets": "{corra.pk}"}),
    Row(f"POST {PARTY}/moment/", CAMPAIGN_GM, {"moment": "rest"}),
    Row(f"GET {PARTY}/stash/", MEMBERS),
    Row(f"POST {PARTY}/stash/", CAMPAIGN_GM, {"name": "Ingots"}),
    Row(f"POST {PARTY}/stash/{{stashed.pk}}/", OWNER_AND_GM, {"character": "{brin.pk}"}),
    Row(f"GET {API}/waiting", OWNER_AND_GM),
    Row(f"DELETE {API}/waiting/{{waiting_hit.pk}}", OWNER_AND_GM),
    Row(f"POST {API}/waiting/{{waiting_spell.pk}}/receive", OWNER_AND_GM, {"resistance": None}),
    Row(f"POST {API}/hits", OWNER_AND_GM, HIT),
    Row(f"POST {API}/soak/odds", OWNER_AND_GM, {"hit": HIT}),
    Row(f"POST {API}/soak", OWNER_AND_GM, {"hit": HIT}),
    Row(f"POST {API}/soak/{{rolled_hit.pk}}/apply", OWNER_AND_GM, {"dodge": True}),
    Row(f"POST {API}/acquire/odds", OWNER_AND_GM, {"item": "bow", "instinct": "kinship"}),
    Row(f"POST {API}/stabilize", OWNER_AND_GM, {"target": "{corra.pk}"}, given="dying_corra"),
    Row(f"POST {API}/gifts", OWNER_AND_GM, GIFT),
    Row(f"GET {API}/journal", OWNER_AND_GM),
    Row(f"POST {API}/assets/{{brins_asset.id}}/stash", OWNER_AND_GM),
    Row("GET /api/v1/breath-topic", SIGNED_IN),
    Row("POST /api/v1/rolls/{brins_bind.pk}/send", ROLLER_AND_GM, {"targets": ["{corra.pk}"]}),
    Row(f"POST /api/v1{PARTY}/moments", CAMPAIGN_GM, {"moment": "scene_end"}),
    Row(f"POST /api/v1{PARTY}/rest", CAMPAIGN_GM),
    Row(f"GET /api/v1{PARTY}/stash", MEMBERS),
    Row(f"POST /api/v1{PARTY}/stash", CAMPAIGN_GM, {"name": "Ingots"}),
    Row(f"DELETE /api/v1{PARTY}/stash/{{stashed.pk}}", CAMPAIGN_GM),
    Row(f"POST /api/v1{PARTY}/stash/{{stashed.pk}}/take", OWNER_AND_GM, {"character": "{brin.pk}"}),
]
