from sheets.urls import collection, dice, files, growth, play, sheet, spells

app_name = "sheets"
urlpatterns = [
    *files.urlpatterns,
    *collection.urlpatterns,
    *sheet.urlpatterns,
    *growth.urlpatterns,
    *play.urlpatterns,
    *dice.urlpatterns,
    *spells.urlpatterns,
]
