from party.urls import campaigns, library, screen, stash

app_name = "party"
urlpatterns = [
    *campaigns.urlpatterns,
    *screen.urlpatterns,
    *library.urlpatterns,
    *stash.urlpatterns,
]
