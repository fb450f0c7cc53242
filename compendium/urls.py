from django.urls import path, register_converter
from django.urls.converters import StringConverter

from compendium.kinds import KINDS
from compendium.reference import SECTIONS
from compendium.views import browse, campaign, importing, library, talents_tab


class KindConverter(StringConverter):
    regex = "|".join(KINDS)


class SectionConverter(StringConverter):
    regex = "|".join(SECTIONS)


register_converter(KindConverter, "kind")
register_converter(SectionConverter, "section")

app_name = "compendium"
urlpatterns = [
    path("compendium/", browse.index, name="index"),
    path("compendium/prerequisites/", browse.prerequisites, name="prerequisites"),
    path("compendium/rulings/", browse.rulings, name="rulings"),
    path("compendium/<section:section>/", browse.section, name="section"),
    path("compendium/<kind:kind>/", browse.shelf, name="shelf"),
    path("compendium/<kind:kind>/<str:key>/", browse.entry, name="entry"),
    path("compendium/library/", library.entries, name="library"),
    path("compendium/library/import/", importing.import_list, name="import"),
    path("compendium/library/talents.csv", library.export, {"format": "csv"}, name="export_csv"),
    path("compendium/library/pack.json", library.export, {"format": "pack"}, name="export_pack"),
    path("compendium/library/<kind:kind>/", library.entries, name="library"),
    path("compendium/library/<kind:kind>/new/", library.edit, name="new"),
    path("compendium/library/<kind:kind>/<str:key>/edit/", library.edit, name="edit"),
    path("compendium/library/<kind:kind>/<str:key>/delete/", library.delete, name="delete"),
    path("campaigns/<slug:campaign_id>/library/", campaign.on_offer, name="campaign"),
    path("campaigns/<slug:campaign_id>/library/share/", campaign.share, name="share"),
    path("campaigns/<slug:campaign_id>/library/shares/<slug:share_id>/stop/", campaign.stop_sharing, name="unshare"),
    path("campaigns/<slug:campaign_id>/library/<kind:kind>/<str:key>/ban/", campaign.ban, name="ban"),
    path("characters/<slug:character_id>/talents/", talents_tab.talents_tab, name="talents_tab"),
]
