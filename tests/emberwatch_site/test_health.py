import httpx


def test_the_real_server_is_ready(server):
    assert httpx.get(f"{server}/healthz").text == "ok\n"


def test_api_docs_load_from_this_server_alone(visit):
    page = visit(None, "/api/v1/docs")
    page.get_by_role("heading", name="Emberwatch API").wait_for(timeout=60_000)
