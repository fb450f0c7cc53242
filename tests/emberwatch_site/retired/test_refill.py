"""Released helpers that nothing uses any more still work."""

from django.http import QueryDict

from emberwatch_site.retired.refill import refill


def test_only_the_form_that_was_sent_is_refilled():
    form = (
        '<form method="post"><input type="hidden" name="row" value="{}"><input name="n" value="old">'
        '<input type="checkbox" name="c" checked>'
        '<select name="s"><option value="a" selected><option value="b"></select></form>'
    )
    html = refill(form.format(1) + form.format(2), "/here/", "/here/", QueryDict("row=2&n=%22new&s=b"))
    first, second, _ = html.split("</form>")
    assert 'value="old"' in first and "checked" in first
    assert 'value="&quot;new"' in second and "checked" not in second
    assert '<option value="a"><option value="b" selected="">' in second
