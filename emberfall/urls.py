from django.urls import URLPattern

app_name = "emberfall"
urlpatterns: list[URLPattern] = []
