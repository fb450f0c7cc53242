from django.urls import path

from party.views import stash

urlpatterns = [
    path("campaigns/<slug:campaign_id>/stash/", stash.page, name="stash"),
    path("campaigns/<slug:campaign_id>/stash/<slug:stashed_id>/", stash.take, name="stash_take"),
    path("characters/<slug:character_id>/assets/<int:asset_id>/stash/", stash.deposit, name="stash_deposit"),
    path("characters/<slug:character_id>/items/<int:item_id>/stash/", stash.deposit_gear, name="stash_gear"),
    path("campaigns/<slug:campaign_id>/prep/<slug:prepared_id>/loot/", stash.hand_out_loot, name="hand_out_loot"),
]
