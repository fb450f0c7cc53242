from tests.access.routes import BRIN, OWNER_AND_GM, Row
from tests.fixtures.rolls import SNARE

NAMED = {"name": "Snare", **SNARE}

ROWS = [
    Row("POST /api/v1/spells/quote", OWNER_AND_GM, {"character": "{brin.pk}", **SNARE}, stores_nothing="a quote"),
    Row(f"GET /api/v1{BRIN}/spells", OWNER_AND_GM),
    Row(f"POST /api/v1{BRIN}/spells", OWNER_AND_GM, NAMED),
    Row(f"PUT /api/v1{BRIN}/spells/{{snare.pk}}", OWNER_AND_GM, NAMED),
    Row(f"DELETE /api/v1{BRIN}/spells/{{snare.pk}}", OWNER_AND_GM),
    Row(f"POST /api/v1{BRIN}/spells/{{snare.pk}}/cast", OWNER_AND_GM, {}),
    Row(f"POST /api/v1{BRIN}/cast", OWNER_AND_GM, SNARE),
    Row(f"POST /api/v1{BRIN}/echo", OWNER_AND_GM, {}, given="spell_to_echo"),
]
