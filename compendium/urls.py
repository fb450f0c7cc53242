from django.urls import path

from compendium import converters  # noqa: F401 (registers <kind:…> and <section:…>)
from compendium.views import browse, importing, library, rules

app_name = "compendium"
urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("rules/<str:key>/", rules.rules, name="rule"),
    path("compendium/", browse.index, name="index"),
    path("compendium/prerequisites/", browse.prerequisites, name="prerequisites"),
    path("compendium/rulings/", browse.rulings, name="rulings"),
    path("compendium/<section:section>/", browse.section, name="section"),
    path("compendium/<kind:kind>/", browse.catalogue, name="catalogue"),
    path("compendium/<kind:kind>/<str:key>/", browse.entry, name="entry"),
    path("compendium/library/", library.entries, name="library"),
    path("compendium/library/import/", importing.import_list, name="import"),
    path("compendium/library/imports/<slug:import_id>/undo/", importing.undo, name="undo_import"),
    path("compendium/library/talents.csv", library.export, {"format": "csv"}, name="export_csv"),
    path("compendium/library/pack.json", library.export, {"format": "pack"}, name="export_pack"),
    path("compendium/library/<kind:kind>/", library.entries, name="library"),
    path("compendium/library/<kind:kind>/new/", library.edit, name="new"),
    path("compendium/library/<kind:kind>/<str:key>/edit/", library.edit, name="edit"),
    path("compendium/library/<kind:kind>/<str:key>/delete/", library.delete, name="delete"),
]
