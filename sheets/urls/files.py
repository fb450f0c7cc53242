from django.urls import path

from sheets.views import files, printing, sharing

urlpatterns = [
    path("characters/import/", files.import_file, name="import"),
    path("characters/blank/", printing.blank_sheet, name="blank"),
    path("characters/file-schema.json", files.file_schema, name="file_schema"),
    path("characters/<slug:character_id>/share/", sharing.share, name="share"),
    path("characters/<slug:character_id>/pdf/", printing.character_pdf, name="pdf"),
    path("characters/<slug:character_id>/export/", files.export_file, name="export"),
    path("characters/<slug:character_id>/portrait/", files.portrait, name="portrait"),
    path("characters/<slug:character_id>/offline/", sharing.offline_copy, name="offline"),
    path("campaigns/<slug:campaign_id>/print/", printing.party_summary, name="party_summary"),
    path("s/<slug:token>/", sharing.shared_sheet, name="shared"),
    path("s/<slug:token>/portrait/", sharing.shared_portrait, name="shared_portrait"),
]
