from django.urls import path

from encounters.views import importing, objects, prep, stat_blocks, tracker

ENCOUNTER = "campaigns/<slug:campaign_id>/encounter/"

app_name = "encounters"
urlpatterns = [
    path(ENCOUNTER, tracker.tracker, name="tracker"),
    path(ENCOUNTER + "objects/", objects.objects, name="objects"),
    path(ENCOUNTER + "orders/", tracker.give_order, name="order"),
    path(ENCOUNTER + "initiative/", prep.initiative, name="initiative"),
    path(ENCOUNTER + "enemies/", prep.add_enemies, name="add_enemies"),
    path(ENCOUNTER + "enemies/<slug:enemy_id>/", tracker.enemy_page, name="enemy"),
    path(ENCOUNTER + "enemies/<slug:enemy_id>/<slug:incoming_id>/", tracker.incoming_page, name="incoming"),
    path(ENCOUNTER + "imports/", importing.import_stat_blocks, name="import_stat_blocks"),
    path(ENCOUNTER + "imports/<slug:import_id>/undo/", importing.undo, name="undo_import"),
    path(ENCOUNTER + "stat-blocks/new/", stat_blocks.editor, name="new_stat_block"),
    path(ENCOUNTER + "stat-blocks/<slug:block_id>/", stat_blocks.editor, name="stat_block"),
    path("campaigns/<slug:campaign_id>/prep/", prep.lay_out, name="prep"),
    path("campaigns/<slug:campaign_id>/reference/", tracker.reference, name="reference"),
]
