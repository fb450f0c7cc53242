from play.journal import journal
from rules.emberwatch.combat.breath import TOPICS
from tests.fixtures.cast import do


def test_the_journal_keeps_each_breath_that_is_not_undone(api, web, ann, brin):
    assert api(ann).get("/breath-topic", {"category": "Party Dynamics"}).json()["question"] in TOPICS["Party Dynamics"]
    slip = do(ann, brin, type="take_breath", partner="Nobody").receipt.entry
    web(ann).post(f"/characters/{brin.pk}/breath/", {"type": "take_breath", "partner": "Corra", "line": "We spoke."})
    lines = journal(do(ann, brin, type="undo", entry=slip).seat)
    assert [(line.partner, line.line) for line in lines] == [("Corra", "We spoke.")]
