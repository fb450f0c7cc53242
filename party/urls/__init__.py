from party.urls import screen, stash

app_name = "party"
urlpatterns = [*screen.urlpatterns, *stash.urlpatterns]
