from tests.fixtures.forms import fields_of


def test_applying_a_lash_from_its_own_page_does_not_call_it_already_answered(web, gail, brin, brins_lash):
    browser, path = web(gail), f"/characters/{brin.pk}/lashes/{brins_lash.pk}/"
    fields = fields_of(browser.get(path), "form[id^=lash-as-]")
    headers = {"HX-Request": "true", "HX-Target": "main", "HX-Current-URL": f"http://testserver{path}"}
    sheet = browser.post(path, fields, headers=headers)["HX-Redirect"]
    assert "already been answered" not in browser.get(sheet).text
    assert "already been answered" in browser.get(path, follow=True).text
