from characters.urls import builder, files, sheet, shelf

app_name = "characters"
urlpatterns = [
    *builder.urlpatterns,
    *files.urlpatterns,
    *shelf.urlpatterns,
    *sheet.urlpatterns,
]
