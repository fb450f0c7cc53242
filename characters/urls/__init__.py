from characters.urls import sheet, shelf

app_name = "characters"
urlpatterns = [
    *shelf.urlpatterns,
    *sheet.urlpatterns,
]
