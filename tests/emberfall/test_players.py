"""Playing together: invitations, who plays whom, and what a player may not do."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from accounts.merging import absorb
from emberfall import access, parties, players
from emberwatch_site.invitations import holds_invitation
from rules.emberfall.game import EMBERFALL
from rules.values import Refused
from tests.factories import UserFactory
from tests.fixtures.emberfall import build_of


@pytest.fixture
def do(band):
    return lambda user, action, **fields: parties.act(user, band.pk, EMBERFALL.read_action({"type": action, **fields}))


def test_a_player_reads_and_plays_and_the_history_names_them(web, ben, band, ben_in_band, do):
    assert band.name in web(ben).get("/emberfall/").text
    entry = do(ben, "full_rest").receipt.entry
    assert band.ledger.entries.get(number=entry).actor_name == ben.display_name
    assert "Delete the party" not in web(ben).get(f"/emberfall/{band.pk}/settings/").text
    assert web(ben).post(f"/emberfall/{band.pk}/manage/", {"do": "delete"}).status_code == 403


def test_only_the_owner_sees_the_link(web, ann, ben, band, bands_invite, ben_in_band):
    assert bands_invite in web(ann).get(f"/emberfall/{band.pk}/players/").text
    for page in ("players/", "export/", "offline/"):
        assert bands_invite not in web(ben).get(f"/emberfall/{band.pk}/{page}").text


def test_a_renewed_link_replaces_the_old_one(web, ann, band, bands_invite):
    assert holds_invitation(f"/emberfall/join/{bands_invite}/")
    players.renew_invite(ann, band.pk)
    reply = web(None).post(f"/emberfall/join/{bands_invite}/")
    assert (reply.status_code, "does not work" in reply.text) == (404, True)
    assert not holds_invitation(f"/emberfall/join/{bands_invite}/")


def test_each_takes_only_their_own_heros_turn(ann, ben, band, ben_in_band, bands_fight, do):
    players.assign(ann, band.pk, 1, str(ben.pk))
    players.assign(ann, band.pk, 2, str(ann.pk))
    with pytest.raises(PermissionDenied, match="plays Hedda Flint"):
        do(ann, "defend")
    do(ben, "defend")
    for action, fields in [("defend", {}), ("play_on", {}), ("set_player", {"member": 2, "played_by": "game"})]:
        with pytest.raises(PermissionDenied, match="plays Pim"):
            do(ben, action, **fields)
    do(ann, "set_player", member=2, played_by="game")
    assert do(ben, "play_on").party.fight.turn == 3
    assert do(ben, "defend").party.fight.turn == 1
    assert do(ann, "play_on").party.fight.turn == 3


def test_a_player_undoes_only_their_own_lines(ann, ben, ben_in_band, do):
    anns, bens = (do(user, "award", xp=5).receipt.entry for user in (ann, ben))
    with pytest.raises(PermissionDenied, match="Ask the party’s owner"):
        do(ben, "undo", entry=anns)
    assert do(ben, "undo", entry=bens).party.xp == 5


def test_a_removed_player_loses_the_party_their_hero_and_the_link(ann, ben, band, bands_invite, ben_in_band):
    players.assign(ann, band.pk, 1, str(ben.pk))
    players.remove(ann, band.pk, str(ben.pk))
    assert (list(access.playable(ben)), access.players_by_hero(band)) == ([], {})
    with pytest.raises(Http404):
        players.join(ben, bands_invite)


def test_a_new_recruit_does_not_inherit_an_undone_ones_player(ann, ben, band, ben_in_band, do):
    do(ann, "dismiss", member=3)
    recruited = do(ann, "recruit", hero=build_of("orrik")).receipt.entry
    players.assign(ann, band.pk, 4, str(ben.pk))
    do(ann, "undo", entry=recruited)
    assert access.players_by_hero(band) == {}


def test_a_guest_who_signs_in_keeps_their_hero(ann, sam, band, bands_invite):
    guest = UserFactory(is_guest=True)
    players.join(guest, bands_invite)
    players.assign(ann, band.pk, 2, str(guest.pk))
    absorb(guest, sam)
    assert (list(access.playable(sam)), access.players_by_hero(band)) == ([band], {2: sam})


def test_a_full_party_takes_nobody_new(settings, ben, sam, bands_invite, ben_in_band):
    settings.LIMITS = {"emberfall_players": 1}
    players.join(ben, bands_invite)
    with pytest.raises(Refused, match="this one is full"):
        players.join(sam, bands_invite)
