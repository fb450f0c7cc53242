from tests.access.table import ANYONE, MEMBERS, OWNER, OWNER_AND_GM, SIGNED_IN, Row

ROWS = [
    Row("GET /characters/new/", ANYONE),
    Row("POST /characters/new/", ANYONE),
    Row("POST /characters/new/?campaign={campaign.pk}", MEMBERS._replace(anonymous=404)),
    Row("GET /characters/{anns_draft.pk}/build/", OWNER_AND_GM),
    Row("GET /characters/{anns_draft.pk}/build/concept/", OWNER_AND_GM),
    Row("POST /characters/{anns_draft.pk}/build/species/", OWNER, {"do": "species", "species": "Stoat"}),
    Row("GET /characters/{anns_draft.pk}/build/spell/", OWNER),
    Row("POST /characters/{anns_draft.pk}/build/spell/", OWNER, {"name": "Hum"}),
    Row("POST /characters/{anns_draft.pk}/build/finish/", OWNER),
    Row("GET /characters/new/guided/", ANYONE),
    Row("POST /characters/new/guided/", ANYONE, {"role": "scout"}),
    Row("POST /characters/new/guided/?campaign={campaign.pk}", MEMBERS._replace(anonymous=404)),
    Row("GET /api/v1/roles", SIGNED_IN),
    Row("GET /api/v1/drafts/{anns_draft.pk}/outlook", OWNER_AND_GM),
    Row("GET /api/v1/ready-made", SIGNED_IN),
    Row("POST /api/v1/drafts", MEMBERS, {"campaign": "{campaign.pk}"}),
    Row("GET /api/v1/drafts/{anns_draft.pk}", OWNER_AND_GM),
    Row("PATCH /api/v1/drafts/{anns_draft.pk}", OWNER, {"species": "Stoat"}),
    Row("POST /api/v1/drafts/{anns_draft.pk}/fill", OWNER, {}),
    Row("POST /api/v1/drafts/{anns_draft.pk}/finish", OWNER),
]
