from tests.access.routes import ANYONE, PRIVATE, SIGNED_IN, Row
from tests.fixtures.clients import PASSWORD

ROWS = [
    Row("GET /accounts/settings/", SIGNED_IN),
    Row("POST /accounts/tokens/", SIGNED_IN, {"name": "Dice bot"}),
    Row("POST /accounts/tokens/{anns_token.pk}/revoke/", PRIVATE),
    Row("GET /accounts/signup/", ANYONE),
    Row("GET /accounts/login/", ANYONE),
    Row("POST /accounts/logout/", ANYONE, stores_nothing="signing out"),
    Row("GET /accounts/forgotten/", ANYONE),
    Row("GET /accounts/reset/MQ/expired/", ANYONE),
    Row("GET /accounts/reset/{reset_link.user}/{reset_link.token}/", ANYONE),
    Row("GET /accounts/password/", SIGNED_IN),
    Row("GET /api/v1/account", SIGNED_IN),
    Row("PATCH /api/v1/account", SIGNED_IN, {"nickname": "Red"}),
    Row("POST /api/v1/account/password", SIGNED_IN, {"old_password": PASSWORD, "new_password": "a much longer one"}),
    Row("GET /api/v1/account/tokens", SIGNED_IN),
    Row("POST /api/v1/account/tokens", SIGNED_IN, {"name": "Dice bot"}),
    Row("DELETE /api/v1/account/tokens/{anns_token.pk}", PRIVATE),
]
