from emberwatch_site.api import api


def test_the_two_games_heal_actions_keep_their_own_schemas():
    document = api.get_openapi_schema()

    def followed(link):
        return document["components"]["schemas"][link.rpartition("/")[2]]

    def heal_fields(path):
        body = document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
        return set(followed(followed(body["$ref"])["discriminator"]["mapping"]["heal"])["properties"])

    assert "member" not in heal_fields("/api/v1/characters/{character_id}/actions")
    assert "member" in heal_fields("/api/v1/emberfall/parties/{party_id}/actions")
