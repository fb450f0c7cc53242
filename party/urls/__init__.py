from party.urls import encounters, screen, stash

app_name = "party"
urlpatterns = [*encounters.urlpatterns, *screen.urlpatterns, *stash.urlpatterns]
