from party.urls import campaigns, library, links, running, stash

app_name = "party"
urlpatterns = [
    *campaigns.urlpatterns,
    *running.urlpatterns,
    *library.urlpatterns,
    *links.urlpatterns,
    *stash.urlpatterns,
]
