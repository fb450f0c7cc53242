def test_a_share_link_shows_the_sheet_until_it_is_revoked(api, web, ann, brin):
    link = api(ann).put(f"/characters/{brin.pk}/share").json()["url"]
    page = web(None).get(link).content.decode()
    assert '<meta property="og:title" content="Brin Underbough">' in page
    assert "Verdantweave Coat" in page
    assert '<form method="post"' not in page
    assert brin.pk not in page
    api(ann).delete(f"/characters/{brin.pk}/share")
    assert web(None).get(link).status_code == 404
    assert api(ann).put(f"/characters/{brin.pk}/share").json()["url"] != link


def test_a_deleted_characters_link_shows_nothing(web, pictured_brin, deleted_brin):
    assert web(None).get(f"/s/{pictured_brin.share_token}/").status_code == 404
