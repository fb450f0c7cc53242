from tests.access.table import CAMPAIGN_GM, CHARACTER_GM, OWNER, OWNER_AND_GM, Row
from tests.fixtures.growth import BARGAIN

PAGE = "/characters/{brin.pk}"
API = f"/api/v1{PAGE}"
SHIFT = {"up": "aggression", "down": "kinship"}

ROWS = [
    Row(f"GET {PAGE}/talents/rallying-cry/use/", OWNER_AND_GM, given="brins_cry"),
    Row(f"POST {PAGE}/talents/rallying-cry/use/", OWNER_AND_GM, {"target": "{corra.pk}"}, given="brins_cry"),
    Row(f"POST {API}/talents/rallying-cry/use", OWNER_AND_GM, {"target": "{corra.pk}"}, given="brins_cry"),
    Row("POST /api/v1/characters/{brin.pk}/ledger/2/undo-request", OWNER, given="gms_line"),
    Row(f"GET {PAGE}/grow/", OWNER_AND_GM),
    Row(f"GET {PAGE}/grow/?show=instincts", OWNER_AND_GM),
    Row(f"GET {PAGE}/grow/?show=plan", OWNER_AND_GM),
    Row(f"GET {PAGE}/grow/?show=gm", CHARACTER_GM),
    Row(f"GET {PAGE}/grow/modifier/", CHARACTER_GM),
    Row(f"POST {PAGE}/grow/goals/", OWNER_AND_GM, {"words": "Sneak 5"}),
    Row(f"POST {PAGE}/grow/offers/", CHARACTER_GM, BARGAIN),
    Row(f"POST {PAGE}/grow/offers/{{bargain.pk}}/", OWNER, {"answer": "accept"}),
    Row(f"POST {PAGE}/grow/ask/", OWNER, SHIFT),
    Row("POST /campaigns/{campaign.pk}/scene-shift/", CAMPAIGN_GM, {"occasion": "scene"}),
    Row(f"GET {PAGE}/ledger/", OWNER_AND_GM),
    Row(f"GET {PAGE}/ledger/csv/", OWNER_AND_GM),
    Row(f"GET {PAGE}/ledger/history/", OWNER_AND_GM),
    Row(f"POST {PAGE}/ledger/{{brins_purchase.number}}/undo/", OWNER_AND_GM),
    Row(f"GET {API}/ledger", OWNER_AND_GM),
    Row(f"GET {API}/ledger/csv", OWNER_AND_GM),
    Row(f"GET {API}/ledger/sessions", OWNER_AND_GM),
    Row(f"GET {API}/ledger/difference", OWNER_AND_GM),
    Row(f"GET {API}/ledger/1/sheet", OWNER_AND_GM),
    Row(f"GET {API}/ledger/{{brins_purchase.number}}/undo", OWNER_AND_GM),
    Row(f"GET {API}/instincts", OWNER_AND_GM),
    Row(f"GET {API}/shift-offers", OWNER_AND_GM),
    Row(f"POST {API}/shift-offers", CHARACTER_GM, BARGAIN),
    Row(f"POST {API}/shift-offers/{{bargain.pk}}", OWNER, {"answer": "accept"}),
    Row(f"POST {API}/shift-requests", OWNER, SHIFT),
    Row("POST /api/v1/campaigns/{campaign.pk}/shift-offers", CAMPAIGN_GM, {"occasion": "scene"}),
    Row(f"GET {API}/plan", OWNER_AND_GM),
    Row(f"POST {API}/plan", OWNER_AND_GM, {"goals": ["Sneak 5"]}),
    Row(f"PATCH {API}/plan", OWNER_AND_GM, {"goal": "rank:sneak", "edit": "remove"}, given="brins_goal"),
]
