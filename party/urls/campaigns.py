from django.urls import include, path

from party.views import campaigns, members, notes, party_tab, table

_campaign = [
    path("", table.table, name="table"),
    path("party/", party_tab.party, name="characters"),
    path("hook/", campaigns.hook, name="hook"),
    path("notes/", campaigns.notes, name="notes"),
    path("notes/new/", notes.new, name="new_note_page"),
    path("notes/<slug:page_id>/", notes.page, name="note_page"),
    path("handouts/", notes.handouts, name="handouts"),
    path("house-rules/", campaigns.house_rules, name="house_rules"),
    path("settings/", campaigns.settings, name="settings"),
    path("delete/", campaigns.delete, name="delete"),
    path("players/", members.members, name="members"),
    path("players/<slug:member_id>/role/", members.set_role, name="role"),
    path("players/<slug:member_id>/remove/", members.remove, name="remove"),
    path("invitation/", members.renew, name="renew"),
    path("characters/", members.bring, name="bring"),
    path("characters/<slug:character_id>/take-out/", members.take_out, name="take_out"),
]
urlpatterns = [
    path("campaigns/", campaigns.index, name="campaigns"),
    path("join/<slug:invite>/", members.invitation, name="invitation"),
    path("campaigns/<slug:campaign_id>/", include(_campaign)),
]
