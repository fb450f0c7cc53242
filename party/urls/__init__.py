from party.urls import screen

app_name = "party"
urlpatterns = [*screen.urlpatterns]
