from tests.access.table import ANYONE, PRIVATE, SIGNED_IN, Row
from tests.factories import SAMPLES
from tests.fixtures.emberfall import build_of

PAGE = "/emberfall/{band.pk}"
API = "/api/v1/emberfall/parties/{band.pk}"
FILE = SAMPLES / "emberfall-party-1.json"
HEDDA = build_of("hedda").model_dump(mode="json")
TABS = (
    "", "heroes/1/", "recruit/", "test/", "strike/", "fight/", "shop/", "legend/", "library/spells/",
    "library/enemies/write/", "history/", "history/{bands_rest.entry}/undo/", "history/csv/", "settings/", "export/",
    "pdf/", "events/",
)  # fmt: skip

ROWS = [
    Row("GET /emberfall/", ANYONE),
    Row("GET /emberfall/new/", ANYONE),
    Row("POST /emberfall/ready-made/", ANYONE, {"hero": "hedda"}),
    Row("POST /emberfall/import/", ANYONE, {"file": FILE}),
    *(Row(f"GET {PAGE}/{tab}", PRIVATE) for tab in TABS),
    Row(f"POST {PAGE}/", PRIVATE, {"type": "full_rest"}),
    Row(f"POST {PAGE}/manage/", PRIVATE, {"do": "delete"}),
    Row("GET /api/v1/emberfall/book", SIGNED_IN),
    Row("POST /api/v1/emberfall/heroes/preview", SIGNED_IN, HEDDA),
    Row("POST /api/v1/emberfall/heroes/roll-stats", SIGNED_IN),
    Row("GET /api/v1/emberfall/parties", SIGNED_IN),
    Row("POST /api/v1/emberfall/parties", SIGNED_IN, {"heroes": [HEDDA]}),
    Row("POST /api/v1/emberfall/parties/import", SIGNED_IN, FILE.read_bytes()),
    *(Row(f"GET {API}{tail}", PRIVATE) for tail in ("", "/ledger", "/ledger/csv", "/events", "/export", "/pdf")),
    Row(f"GET {API}/ledger/{{bands_rest.entry}}/undo", PRIVATE),
    Row(f"DELETE {API}", PRIVATE),
    Row(f"POST {API}/restore", PRIVATE, given="deleted_band"),
    Row(f"POST {API}/actions", PRIVATE, {"type": "full_rest"}),
    Row(f"POST {API}/odds", PRIVATE, {"subject": "lore"}),
    Row(f"POST {API}/odds/strike", PRIVATE, {"member": 1}),
    Row(f"POST {API}/odds/turn", PRIVATE, {}, given="bands_fight"),
]
