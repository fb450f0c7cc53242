from django.urls import path

from encounters.views import forecasts, importing, objects, prep, prepared, stat_blocks, tracker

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
    path("campaigns/<slug:campaign_id>/prep/new/", prepared.new, name="new_prepared"),
    path("campaigns/<slug:campaign_id>/prep/ready-made/", prep.add_ready_made, name="add_ready_made"),
    path("campaigns/<slug:campaign_id>/prep/suggest/", forecasts.suggestion, name="suggestion"),
    path("campaigns/<slug:campaign_id>/prep/<slug:prepared_id>/", prepared.page, name="prepared"),
    path("campaigns/<slug:campaign_id>/bestiary/", forecasts.creatures, name="creatures"),
    path("campaigns/<slug:campaign_id>/bestiary/cards/", forecasts.print_cards, name="cards"),
    path("campaigns/<slug:campaign_id>/bestiary/pack/", forecasts.export_pack, name="pack"),
    path(ENCOUNTER + "forecast/", forecasts.from_here, name="forecast"),
    path(ENCOUNTER + "threats/", stat_blocks.threats_of, name="threats"),
    path("campaigns/<slug:campaign_id>/reference/", tracker.reference, name="reference"),
]
