from django.urls import include, path

from emberfall.views import builder, collection, fight, history, library, players, rolls, tabs, tales

app_name = "emberfall"

party = [
    path("", tabs.party_screen, name="party"),
    path("heroes/<int:member>/", tabs.hero_sheet, name="hero"),
    path("recruit/", builder.recruit, name="recruit"),
    path("test/", rolls.story_test, name="test"),
    path("strike/", rolls.story_strike, name="strike"),
    path("fight/", fight.fight, name="fight"),
    path("tale/", tales.tale, name="tale"),
    path("tale/own/", tales.own_tales, name="own_tales"),
    path("shop/", tabs.shop, name="shop"),
    path("legend/", tabs.legend, name="legend"),
    path("library/<slug:section>/", library.library, name="library"),
    path("library/<slug:section>/write/", library.editor, name="editor"),
    path("history/", history.history, name="history"),
    path("history/csv/", history.spreadsheet, name="csv"),
    path("history/<int:entry>/undo/", history.undo, name="undo"),
    path("settings/", tabs.party_settings, name="settings"),
    path("players/", players.player_list, name="players"),
    path("players/invite/", players.invite, name="invite"),
    path("players/assign/", players.assign, name="assign"),
    path("players/remove/", players.remove, name="remove"),
    path("offline/", collection.offline_copy, name="offline"),
    path("manage/", collection.manage, name="manage"),
    path("export/", collection.export_file, name="export"),
    path("pdf/", collection.printed_sheets, name="pdf"),
    path("events/", collection.events, name="events"),
]

urlpatterns = [
    path("emberfall/", collection.party_list, name="list"),
    path("emberfall/new/", builder.new_party, name="new"),
    path("emberfall/ready-made/", collection.set_out, name="set_out"),
    path("emberfall/import/", collection.import_file, name="import"),
    path("emberfall/join/<slug:invite>/", players.invitation, name="invitation"),
    path("emberfall/<slug:party_id>/", include(party)),
]
