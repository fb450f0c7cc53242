from characters.urls import builder, files, growth, sheet, shelf, table

app_name = "characters"
urlpatterns = [
    *builder.urlpatterns,
    *files.urlpatterns,
    *shelf.urlpatterns,
    *sheet.urlpatterns,
    *growth.urlpatterns,
    *table.urlpatterns,
]
