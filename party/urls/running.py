from django.urls import include, path

from party.views import approvals, moments, party_tab, rolls, sessions

_campaign = [
    path("who-is-best/", party_tab.coverage, name="coverage"),
    path("characters/<slug:character_id>/review/", party_tab.review, name="review"),
    path("characters/<slug:character_id>/catch-up/", party_tab.catch_up, name="catch_up"),
    path("rolls/", rolls.campaign_log, name="rolls"),
    path("roll-calls/new/", rolls.ask, name="ask"),
    path("roll-calls/<slug:call_id>/close/", rolls.close_call, name="close_call"),
    path("moment/", moments.party_moment, name="moment"),
    path("requests/", approvals.history, name="requests"),
    path("sessions/", sessions.index, name="sessions"),
    path("sessions/start/", sessions.start, name="start_session"),
    path("sessions/record/", sessions.record, name="record_session"),
    path("sessions/<slug:session_id>/", sessions.correct, name="correct_session"),
    path("sessions/<slug:session_id>/delete/", sessions.delete, name="delete_session"),
]
_character = [
    path("approvals/<slug:approval_id>/approve/", approvals.approve, name="approve"),
    path("approvals/<slug:approval_id>/decline/", approvals.decline, name="decline"),
    path("approvals/<slug:approval_id>/withdraw/", approvals.withdraw, name="withdraw"),
    path("answers/<slug:prompt_id>/dismiss/", approvals.dismiss, name="dismiss_answer"),
    path("size-request/", approvals.ask_about_size, name="ask_about_size"),
]
urlpatterns = [
    path("campaigns/<slug:campaign_id>/", include(_campaign)),
    path("characters/<slug:character_id>/", include(_character)),
]
