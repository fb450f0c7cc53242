from tests.access.routes import ANYONE, SIGNED_IN, Row
from tests.fixtures.clients import PASSWORD

ROWS = [
    Row("GET /accounts/data/", SIGNED_IN),
    Row("GET /accounts/data/download/", SIGNED_IN),
    Row("GET /healthz", ANYONE),
    Row("GET /help/", ANYONE),
    Row("GET /help/sheet", ANYONE),
    Row("GET /help/sheet.png", ANYONE),
    Row("GET /manifest.webmanifest", ANYONE),
    Row("GET /service-worker.js", ANYONE),
    Row("GET /offline/", ANYONE),
    Row("GET /", ANYONE),
    Row("GET /api/v1/account/data", SIGNED_IN),
    Row("POST /api/v1/account/delete", SIGNED_IN, {"password": PASSWORD}, given="second_gm"),
    Row("GET /api/v1/docs", ANYONE),
    Row("GET /api/v1/openapi.json", ANYONE),
]
