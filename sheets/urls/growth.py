from django.urls import path

from sheets.views import ledger
from sheets.views.growth import flow, instincts, overrides, plan, tab

urlpatterns = [
    path("characters/<slug:character_id>/grow/", tab.grow, name="grow"),
    path("characters/<slug:character_id>/spend/", flow.spend, name="spend"),
    path("characters/<slug:character_id>/grow/goals/", plan.change_goals, name="goals"),
    path("characters/<slug:character_id>/grow/offers/", instincts.offer_shift, name="offer_shift"),
    path("characters/<slug:character_id>/grow/offers/<slug:offer_id>/", instincts.answer_offer, name="answer_shift"),
    path("characters/<slug:character_id>/grow/ask/", instincts.ask_for_shift, name="ask_shift"),
    path("characters/<slug:character_id>/grow/modifier/", overrides.modifier, name="grant_modifier"),
    path("campaigns/<slug:campaign_id>/scene-shift/", instincts.offer_to_party, name="party_shift"),
    path("characters/<slug:character_id>/ledger/", ledger.lines, name="ledger"),
    path("characters/<slug:character_id>/ledger/csv/", ledger.spreadsheet, name="ledger_csv"),
    path("characters/<slug:character_id>/ledger/history/", ledger.history, name="history"),
    path("characters/<slug:character_id>/ledger/<int:entry>/undo/", ledger.undo, name="undo"),
]
