from django.urls import path

from party.views import encounters, stat_blocks

ENCOUNTER = "campaigns/<slug:campaign_id>/encounter/"

urlpatterns = [
    path(ENCOUNTER, encounters.tracker, name="encounter"),
    path(ENCOUNTER + "orders/", encounters.give_order, name="encounter_order"),
    path(ENCOUNTER + "enemies/<slug:enemy_id>/", encounters.enemy_page, name="enemy"),
    path(ENCOUNTER + "enemies/<slug:enemy_id>/<slug:incoming_id>/", encounters.incoming_page, name="incoming"),
    path(ENCOUNTER + "stat-blocks/new/", stat_blocks.editor, name="new_stat_block"),
    path(ENCOUNTER + "stat-blocks/<slug:block_id>/", stat_blocks.editor, name="stat_block"),
    path("campaigns/<slug:campaign_id>/reference/", encounters.reference, name="reference"),
]
