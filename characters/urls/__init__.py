from characters.urls import builder, sheet, shelf

app_name = "characters"
urlpatterns = [
    *builder.urlpatterns,
    *shelf.urlpatterns,
    *sheet.urlpatterns,
]
