from django.urls import URLPattern

app_name = "compendium"
urlpatterns: list[URLPattern] = []
