from django.urls import include, path

from sheets.views.play import conditions, gear, hits, rest, teamwork, turn, wealth
from sheets.views.spells import lash

_of_a_character = [
    path("hit/", hits.take_hit, name="hit"),
    path("hit/send/", hits.send_hit, name="send_hit"),
    path("hit/<slug:prompt_id>/", hits.apply_hit, name="blow"),
    path("temporary-soak/", hits.temporary_soak, name="temporary_soak"),
    path("waiting/<slug:prompt_id>/dismiss/", hits.dismiss, name="dismiss"),
    path("waiting/<slug:prompt_id>/receive/", conditions.answer_spell, name="answer_spell"),
    path("conditions/", conditions.conditions, name="conditions"),
    path("conditions/<slug:key>/resist/", conditions.resist, name="resist"),
    path("break-free/", conditions.break_free, name="break_free"),
    path("contest/", turn.contest, name="contest"),
    path("conditional-action/", turn.conditional, name="conditional"),
    path("lashes/<slug:roll_id>/", lash.choose_lash, name="lash"),
    path("rest/", rest.rest, name="rest"),
    path("breath/", rest.take_breath, name="breath"),
    path("talents/<slug:key>/use/", teamwork.use_talent, name="use_talent"),
    path("first-aid/", rest.first_aid, name="first_aid"),
    path("gear/", gear.gear, name="gear"),
    path("gear/new/", gear.custom_item, name="custom_item"),
    path("gear/<int:item_id>/", gear.item, name="item"),
    path("gear/<int:item_id>/numbers/", gear.custom_item, name="rework_item"),
    path("give/", gear.give, name="give"),
    path("shop/", wealth.shop, name="shop"),
    path("acquire/", wealth.acquire, name="acquire"),
    path("acquire/<slug:roll_id>/", wealth.acquired, name="acquired"),
    path("assets/<int:asset_id>/", wealth.asset, name="asset"),
]

urlpatterns = [
    path("characters/<slug:character_id>/", include(_of_a_character)),
    path("rolls/<slug:roll_id>/send/", conditions.send_roll, name="send_roll"),
]
