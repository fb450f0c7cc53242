from party.urls import campaigns, library, links, screen, stash

app_name = "party"
urlpatterns = [
    *campaigns.urlpatterns,
    *screen.urlpatterns,
    *library.urlpatterns,
    *links.urlpatterns,
    *stash.urlpatterns,
]
