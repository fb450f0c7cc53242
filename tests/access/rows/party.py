from tests.access.table import ANYONE, CAMPAIGN_GM, CHARACTER_GM, MEMBERS, OK, OWNER, SIGN_IN, SIGNED_IN, Row, Who

PAGE = "/campaigns/{campaign.pk}"
API = f"/api/v1{PAGE}"
REQUEST = "/characters/{brin.pk}/approvals/{brins_request.pk}"
# The party's names are no secret, so a fellow player is refused and not told that there is no such thing.
ANN_AND_GM = Who(SIGN_IN, sam=404, ben=403, ann=OK, gail=OK)
PASSAGE = {"text": "Grim", "revision": 0}

ROWS = [
    Row("GET /campaigns/", ANYONE),
    Row("GET /join/{campaign.invite}/", ANYONE),
    *(Row(f"GET {PAGE}/{tab}", MEMBERS) for tab in ("", "hook/", "house-rules/", "players/", "who-is-best/")),
    *(Row(f"GET {PAGE}/{tab}", MEMBERS) for tab in ("sessions/", "requests/")),
    *(Row(f"GET {PAGE}/{tab}", CAMPAIGN_GM) for tab in ("notes/", "settings/", "sessions/record/")),
    *(Row(f"POST {PAGE}/{to}", CAMPAIGN_GM) for to in ("house-rules/", "delete/", "invitation/", "sessions/start/")),
    Row(f"POST {PAGE}/hook/", CAMPAIGN_GM, {"field": "tone", **PASSAGE}),
    Row(f"POST {PAGE}/players/{{anns_place.pk}}/role/", CAMPAIGN_GM, {"role": "gm"}),
    Row(f"POST {PAGE}/players/{{anns_place.pk}}/remove/", ANN_AND_GM),
    Row(f"POST {PAGE}/characters/", OWNER, {"character": "{brin.pk}"}),
    Row(f"POST {PAGE}/characters/{{brin.pk}}/take-out/", ANN_AND_GM),
    Row(f"GET {PAGE}/characters/{{brin.pk}}/review/", CAMPAIGN_GM),
    Row(f"POST {PAGE}/characters/{{brin.pk}}/catch-up/", CAMPAIGN_GM),
    Row(f"GET {PAGE}/sessions/{{first_session.pk}}/", CAMPAIGN_GM),
    Row(f"POST {PAGE}/sessions/{{first_session.pk}}/delete/", CAMPAIGN_GM),
    Row(f"POST {REQUEST}/approve/", CHARACTER_GM),
    Row(f"POST {REQUEST}/decline/", CHARACTER_GM),
    Row(f"POST {REQUEST}/withdraw/", OWNER),
    Row("POST /characters/{brin.pk}/size-request/", OWNER),
    Row("POST /characters/{brin.pk}/answers/gone/dismiss/", OWNER),
    Row("GET /api/v1/campaigns", SIGNED_IN),
    Row("POST /api/v1/campaigns", SIGNED_IN, {"name": "Ashfall"}),
    Row("POST /api/v1/campaigns/join", OWNER, {"invite": "{campaign.invite}", "character": "{brin.pk}"}),
    *(Row(f"GET {API}{part}", MEMBERS) for part in ("", "/prose", "/members", "/coverage", "/sessions", "/approvals")),
    Row(f"PATCH {API}", CAMPAIGN_GM, {"share_sheets": True}),
    Row(f"DELETE {API}", CAMPAIGN_GM),
    Row(f"POST {API}/invite", CAMPAIGN_GM),
    Row(f"POST {API}/leave", MEMBERS),
    Row(f"PATCH {API}/house-rules", CAMPAIGN_GM, {"spending": "free"}),
    Row(f"PUT {API}/prose/notes", CAMPAIGN_GM, PASSAGE),
    Row(f"PATCH {API}/members/{{anns_place.pk}}", CAMPAIGN_GM, {"is_gm": True}),
    Row(f"DELETE {API}/members/{{anns_place.pk}}", ANN_AND_GM),
    Row(f"PUT {API}/characters/{{brin.pk}}", OWNER),
    Row(f"DELETE {API}/characters/{{brin.pk}}", ANN_AND_GM),
    Row(f"POST {API}/characters/{{brin.pk}}/catch-up", CAMPAIGN_GM),
    Row(f"GET {API}/characters/{{brin.pk}}/review", CAMPAIGN_GM),
    Row(f"POST {API}/characters/{{brin.pk}}/review", CAMPAIGN_GM, {"entry": 1}),
    Row(f"POST {API}/sessions", CAMPAIGN_GM, {"hours": 3}),
    Row(f"POST {API}/sessions/preview", CAMPAIGN_GM, {"hours": 3}),
    Row(f"POST {API}/sessions/start", CAMPAIGN_GM),
    Row(f"PATCH {API}/sessions/{{first_session.pk}}", CAMPAIGN_GM, {"hours": 2}),
    Row(f"DELETE {API}/sessions/{{first_session.pk}}", CAMPAIGN_GM),
    Row(f"POST /api/v1{REQUEST}/approve", CHARACTER_GM),
    Row(f"POST /api/v1{REQUEST}/decline", CHARACTER_GM, {"note": "After the fight"}),
    Row(f"POST /api/v1{REQUEST}/withdraw", OWNER),
    Row("POST /api/v1/characters/{brin.pk}/size-request", OWNER),
    Row("GET /api/v1/characters/{brin.pk}/answers", OWNER),
    Row("DELETE /api/v1/characters/{brin.pk}/answers/gone", OWNER),
]
