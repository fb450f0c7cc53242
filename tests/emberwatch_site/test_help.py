from functools import cache
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup

from emberwatch_site.manual import DOCS


def test_every_page_is_reached_from_help_and_every_link_lands(client, db):
    @cache
    def page_at(path):
        reply = client.get(path)
        assert reply.status_code == 200, path
        return BeautifulSoup(reply.text, "html.parser").article if "html" in reply["Content-Type"] else reply.getvalue()

    pages = {urljoin("/help/", link["href"]) for link in page_at("/help/")("a")}
    assert pages | {"/help/index"} == {f"/help/{path.stem}" for path in DOCS.glob("*.md")}
    for path in pages:
        for link in page_at(path)(["a", "img"]):
            target = urlsplit(urljoin(path, link.get("href") or link["src"]))
            if not target.netloc:
                found = page_at(target.path)
                assert not target.fragment or found.find(id=target.fragment), (path, target.geturl())
