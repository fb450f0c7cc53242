from tests.access.table import ANYONE, MEMBERS, OWNER_AND_GM, Row

ROWS = [
    Row("GET /", ANYONE),
    Row("GET /healthz", ANYONE),
    Row("GET /help/", ANYONE),
    Row("GET /help/sheet", ANYONE),
    Row("GET /help/sheet.png", ANYONE),
    Row("GET /api/v1/docs", ANYONE),
    Row("GET /api/v1/openapi.json", ANYONE),
    Row("GET /campaigns/{campaign.pk}/events/", MEMBERS),
    Row("GET /characters/{brin.pk}/events/", OWNER_AND_GM),
    Row("GET /api/v1/campaigns/{campaign.pk}/events", MEMBERS),
    Row("GET /api/v1/characters/{brin.pk}/events", OWNER_AND_GM),
]
