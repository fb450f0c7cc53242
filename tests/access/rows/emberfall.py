from tests.access.routes import ANYONE, OK, PRIVATE, SIGN_IN, SIGNED_IN, Row, Who
from tests.factories import SAMPLES
from tests.fixtures.emberfall import build_of

PAGE = "/emberfall/{band.pk}"
API = "/api/v1/emberfall/parties/{band.pk}"
FILE = SAMPLES / "emberfall-party-1.json"
TALE = SAMPLES / "the-locked-mill.toml"
HEDDA = build_of("hedda").model_dump(mode="json")
# Once Ben has joined.
PLAYERS = Who(SIGN_IN, 404, OK, OK, 404)
PARTY_OWNER = Who(SIGN_IN, 404, 403, OK, 404)
TABS = (
    "", "heroes/1/", "recruit/", "test/", "strike/", "fight/", "shop/", "legend/", "library/spells/",
    "library/enemies/write/", "history/", "history/{bands_rest.entry}/undo/", "history/csv/", "settings/", "export/",
    "pdf/", "events/", "players/", "tale/", "offline/",
)  # fmt: skip

ROWS = [
    Row("GET /emberfall/", ANYONE),
    Row("GET /emberfall/new/", ANYONE),
    Row("POST /emberfall/ready-made/", ANYONE, {"hero": "hedda"}),
    Row("POST /emberfall/import/", ANYONE, {"file": FILE}),
    *(Row(f"GET {PAGE}/{tab}", PRIVATE) for tab in TABS),
    Row(f"POST {PAGE}/", PRIVATE, {"type": "full_rest"}),
    Row(f"POST {PAGE}/manage/", PRIVATE, {"do": "delete"}),
    Row("GET /emberfall/join/{bands_invite}/", ANYONE),
    Row("POST /emberfall/join/{outsiders_invite}/", ANYONE),
    Row(f"POST {PAGE}/players/invite/", PARTY_OWNER, given="ben_in_band"),
    Row(f"POST {PAGE}/players/assign/", PARTY_OWNER, {"member": 1, "player": "{ben.pk}"}, given="ben_in_band"),
    Row(f"POST {PAGE}/players/remove/", PLAYERS, {"player": "{ben.pk}"}, given="ben_in_band"),
    Row("POST /api/v1/emberfall/parties/join", SIGNED_IN, {"invite": "{outsiders_invite}"}),
    Row(f"POST {API}/invite", PARTY_OWNER, given="ben_in_band"),
    Row(f"GET {API}/players", PLAYERS, given="ben_in_band"),
    Row(f"PUT {API}/members/1/player", PARTY_OWNER, {"player": "{ben.pk}"}, given="ben_in_band"),
    Row(f"DELETE {API}/players/{{ben.pk}}", PLAYERS, given="ben_in_band"),
    Row(f"POST {PAGE}/tale/", PLAYERS, {"type": "begin_tale", "tale": "the-bell-at-lowwater"}, given="ben_in_band"),
    Row(f"POST {PAGE}/tale/own/", PARTY_OWNER, {"file": TALE}, given="ben_in_band"),
    Row("GET /api/v1/emberfall/tales", SIGNED_IN),
    Row("POST /api/v1/emberfall/tales", SIGNED_IN, TALE.read_bytes()),
    Row("DELETE /api/v1/emberfall/tales/{anns_tale.key}", PRIVATE),
    Row("GET /api/v1/emberfall/book", SIGNED_IN),
    Row("POST /api/v1/emberfall/heroes/preview", SIGNED_IN, HEDDA, stores_nothing="a preview"),
    Row("POST /api/v1/emberfall/heroes/roll-stats", SIGNED_IN, stores_nothing="a roll for a hero not yet made"),
    Row("GET /api/v1/emberfall/parties", SIGNED_IN),
    Row("POST /api/v1/emberfall/parties", SIGNED_IN, {"heroes": [HEDDA]}),
    Row("POST /api/v1/emberfall/parties/import", SIGNED_IN, FILE.read_bytes()),
    *(Row(f"GET {API}{tail}", PRIVATE) for tail in ("", "/ledger", "/ledger/csv", "/events", "/export", "/pdf")),
    Row(f"GET {API}/ledger/{{bands_rest.entry}}/undo", PRIVATE),
    Row(f"DELETE {API}", PRIVATE),
    Row(f"POST {API}/restore", PRIVATE, given="deleted_band"),
    Row(f"POST {API}/actions", PRIVATE, {"type": "full_rest"}),
    Row(f"POST {API}/odds", PRIVATE, {"subject": "lore"}, stores_nothing="a look at the odds"),
    Row(f"POST {API}/odds/strike", PRIVATE, {"member": 1}, stores_nothing="a look at the odds"),
    Row(f"POST {API}/odds/turn", PRIVATE, {}, given="bands_fight", stores_nothing="a look at the odds"),
]
