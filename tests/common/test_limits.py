"""The limits that have no test beside their own subject."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from common import limits
from party import campaign_setup
from tests.access.routes import filled
from tests.factories import SAMPLES, UserFactory, sample
from tests.fixtures.cast import do
from tests.fixtures.clients import PASSWORD
from tests.fixtures.encounters import WIGHT

CAMPAIGN = "/campaigns/{campaign.pk}"
# The limit, the least that allows the request, who sends it, and the request.
COUNTS = [
    (limits.CHARACTERS, 2, "ann", "POST /characters", sample("brin")),
    (limits.CAMPAIGNS, 2, "gail", "POST /campaigns", {"name": "Ashfall"}),
    (limits.MEMBERS, 4, "sam", "POST /campaigns/join", {"invite": "{campaign.invite}"}),
    (limits.SESSIONS, 1, "gail", f"POST {CAMPAIGN}/sessions/start", None),
    (limits.PROMPTS, 1, "gail", "POST /characters/{brin.pk}/hits", {"amount": 5}),
    (limits.STASH, 1, "gail", f"POST {CAMPAIGN}/stash", {"name": "Ingots"}),
    (limits.STAT_BLOCKS, 1, "gail", f"POST {CAMPAIGN}/stat-blocks", WIGHT),
    (limits.HOOK, 4, "gail", f"PUT {CAMPAIGN}/prose/tone", {"text": "Grim", "revision": 0}),
    (limits.PASSAGE, 4, "ann", "PUT /characters/{brin.pk}/prose/notes", {"text": "Grim", "revision": 0}),
    (limits.ROLL_CALLS, 1, "gail", f"POST {CAMPAIGN}/roll-calls", {"skill": "sneak"}),
    (limits.BANS, 1, "gail", f"PUT {CAMPAIGN}/library/bans/talents/armored", None),
    (limits.PACK, 1, "ann", "POST /talents/import?format=pack", (SAMPLES / "pack-v1.json").read_bytes()),
    (limits.TALENTS_FILE, 1, "ann", "POST /talents/import?format=csv", (SAMPLES / "talents.csv").read_bytes()),
]


@pytest.fixture
def needs(settings):
    """`needs(limit, 3, send)`: a limit of 2 refuses the request in its own words, and one of 3 allows it."""

    def check(limit, room, send):
        settings.LIMITS = {limit.name: room - 1}
        refused = send()
        assert refused.status_code == (413 if isinstance(limit, limits.Size) else 422), refused.text
        assert limit.refusal.message in refused.json()["problems"][0]["message"]
        settings.LIMITS = {limit.name: room}
        allowed = send()
        assert allowed.status_code < 300, allowed.text

    return check


def test_the_manual_lists_each_limit_with_its_default():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    for limit in limits.all_limits():
        assert f"`{limit.name.upper()}` {limit.default:,}" in manual


def test_a_portraits_megapixels(needs, api, ann, brin):
    Image.new("1", (1001, 1000)).save(picture := BytesIO(), "PNG")
    needs(limits.MEGAPIXELS, 2, lambda: api(ann).put(f"/characters/{brin.pk}/portrait", picture.getvalue()))


def test_cards_past_their_limit_are_refused_before_any_is_made(monkeypatch, settings, api, ann, brin):
    settings.LIMITS = {"card_letters": 10}
    monkeypatch.delattr("common.printing.run_job")
    reply = api(ann).get(f"/characters/{brin.pk}/pdf", {"document": "cards"})
    assert (reply.status_code, "Cards can hold 10 letters in all." in reply.text) == (422, True)


def test_the_rows_and_lines_of_an_import(needs, api, ann):
    needs(limits.TABLE_ROWS, 2, lambda: api(ann).post("/talents/import?format=csv", b"Name,Type\n\nHardy,Passive"))
    needs(limits.PASTE_LINES, 3, lambda: api(ann).post("/talents/import", b"Hardy\nPassive\nYou are hard to hurt."))
    needs(limits.PASTE_MARKS, 4, lambda: api(ann).post("/talents/import", b"- **Hardy**: You are hard to hurt."))


def test_the_lines_that_a_files_undos_replay(needs, api, ann, brin):
    do(ann, brin, type="lose_hp", amount=1)
    api(ann).post(f"/characters/{brin.pk}/actions", {"type": "undo", "entry": 2})
    file = api(ann).get(f"/characters/{brin.pk}/export").json()
    needs(limits.REPLAYED_LINES, 1, lambda: api(ann).post("/characters/import", file))


@pytest.mark.parametrize(("limit", "room", "who", "route", "body"), COUNTS, ids=[row[0].name for row in COUNTS])
def test_one_past_the_limit_is_refused(needs, request, api, campaign, limit, room, who, route, body):
    client = api(request.getfixturevalue(who))
    needs(limit, room, lambda: client.request(*filled(route, request).split(), filled(body, request)))


def test_a_full_party_takes_nobody_by_joining_or_by_being_restored(needs, api, ann, brin, campaign):
    other = api(ann).post("/characters", sample("brin")).json()["id"]
    needs(limits.PARTY, 3, lambda: api(ann).put(f"/campaigns/{campaign.pk}/characters/{other}"))
    api(ann).delete(f"/characters/{brin.pk}")
    needs(limits.PARTY, 3, lambda: api(ann).post(f"/characters/{brin.pk}/restore"))


def test_requests_that_wait_for_the_gm(needs, api, ann, gail, brin, campaign, first_session):
    campaign_setup.set_house_rules(gail, campaign.pk, {"spending": "approval"})
    purchase, shift = {"type": "raise_skill", "skill": "fortitude"}, {"up": "aggression", "down": "kinship"}
    needs(limits.APPROVALS, 1, lambda: api(ann).post(f"/characters/{brin.pk}/actions", purchase))
    needs(limits.APPROVALS, 2, lambda: api(ann).post(f"/characters/{brin.pk}/shift-requests", shift))


def test_hits_that_wait_on_an_enemy(needs, api, gail, fight, struck_ally):
    hit = {"type": "hit_enemy", "enemy": struck_ally.id, "amount": 9}
    needs(limits.INCOMING, 2, lambda: api(gail).post(f"{fight.path}/actions", hit))


def test_every_check_of_a_password_is_counted(web, api, ann, settings):
    settings.LIMITS = {"sign_ins": 1}
    typed = {"username": "ann", "password": PASSWORD}
    assert [web(None).post("/accounts/login/", typed).status_code for _ in range(2)] == [302, 429]
    assert web(ann).post("/accounts/password/").status_code == 429
    assert api(ann).post("/account/password", {"old_password": PASSWORD, "new_password": "x"}).status_code == 429
    assert api(ann).post("/account/delete", {"password": PASSWORD}).status_code == 429


def test_reset_mails(web, settings, mailoutbox):
    settings.EMAIL_URL, settings.PUBLIC_URL = "memorymail://", "https://ember.invalid"
    settings.LIMITS = {"reset_mails": 1}
    typed = {"email": UserFactory(email="dee@ember.invalid").email}
    assert [web(None).post("/accounts/forgotten/", typed).status_code for _ in range(2)] == [302, 429]
    assert len(mailoutbox) == 1


def test_discord_test_messages(api, gail, webhook, discord, settings):
    settings.LIMITS = {"discord_tests": 1}
    replies = [api(gail).post(f"/campaigns/{webhook.campaign_id}/discord/test") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [204, 429]
    assert len(discord.embeds()) == 1
