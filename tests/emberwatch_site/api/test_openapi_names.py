import re

import pytest

from emberwatch_site.api import api

pytestmark = pytest.mark.sweep


def test_the_two_games_heal_actions_keep_their_own_schemas():
    document = api.get_openapi_schema()

    def followed(link):
        return document["components"]["schemas"][link.rpartition("/")[2]]

    def heal_fields(path):
        body = document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
        return set(followed(followed(body["$ref"])["discriminator"]["mapping"]["heal"])["properties"])

    assert "member" not in heal_fields("/api/v1/characters/{character_id}/actions")
    assert "member" in heal_fields("/api/v1/emberfall/parties/{party_id}/actions")


def test_bounds_have_json_schemas_names(client):
    schema = client.get("/api/v1/openapi.json")
    assert not re.search(r'"(ge|le|gt|lt)":', schema.text)
    difficulty = schema.json()["paths"]["/api/v1/odds"]["get"]["parameters"][0]["schema"]["anyOf"][0]
    assert difficulty == {"type": "integer", "minimum": 0, "maximum": 999}


def test_the_schema_is_made_once():
    assert api.get_openapi_schema() is api.get_openapi_schema()
