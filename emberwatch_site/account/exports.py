"""All that one user has stored, as a zip file whose parts can each be imported again."""

import json
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse

from accounts.models import User
from campaigns.models import Member
from campaigns.prose import hook_of, notes_of
from characters import prose
from characters.access import Seat
from common.downloads import file_stem
from compendium.exports import library_pack
from emberfall import files as party_files
from ledger.files import written
from party.models import LeftNote
from party.notes import readable_by
from sheets.exports.file import export_character


def _campaign(member: Member) -> dict[str, Any]:
    campaign = member.campaign
    sessions = campaign.sessions.values(
        "number", "played", "started", "ended", "hours", "bonus", "xp", "shifts", "recap"
    )
    return {
        "name": campaign.name,
        "role": "GM" if member.is_gm else "player",
        "hook": {passage.field: passage.text for passage in hook_of(campaign)},
        "house_rules": campaign.rules.model_dump(),
        "sessions": list(sessions),
        "stash": list(campaign.stash.values("name", "tags", "left_by")),
        "gm_notes": notes_of(member).text if member.is_gm else None,
        "note_pages": [
            {"title": page.title, "text": page.text, "revealed": page.revealed} for page in readable_by(member)
        ],
        "prepared": list(campaign.prepared.values_list("data", flat=True)) if member.is_gm else None,
        "stat_blocks": list(campaign.stat_blocks.values_list("data", flat=True)) if member.is_gm else None,
    }


def _parts(user: User) -> Iterator[tuple[str, Any]]:
    tokens = list(user.api_tokens.values("name", "created"))
    profile = {name: getattr(user, name) for name in ("username", "nickname", "email", "date_joined")}
    yield "account", profile | {"tokens": tokens}
    yield "homebrew", library_pack(user).model_dump(mode="json")
    yield "rolls", list(user.rolls.values("name", "created", "hidden", "data"))
    if left_notes := list(LeftNote.objects.filter(owner=user).values("character_name", "text")):
        yield "notes", left_notes
    memberships = {member.campaign_id: member for member in user.memberships.select_related("campaign")}
    for member in memberships.values():
        yield f"campaigns/{file_stem(member.campaign.name)} {member.campaign_id}", _campaign(member)
    for character in user.characters.select_related("ledger", "campaign").iterator(chunk_size=20):
        table = memberships.get(character.campaign_id or "")
        seat = Seat(character, user, is_member=table is not None, is_gm=table is not None and table.is_gm)
        stem = f"{file_stem(character.name)} {character.pk}"
        if character.is_draft:
            concept = {name: passage.text for name, passage in prose.readable(seat).items() if passage.text}
            yield f"drafts/{stem}", character.draft | {"concept": concept}
        else:
            yield f"characters/{stem}", export_character(seat)
    for tale in user.emberfall_tales.all():
        yield f"emberfall/tales/{file_stem(tale.name)} {tale.pk}", {"source": tale.source}
    for party in user.emberfall_parties.select_related("ledger"):
        yield f"emberfall/{file_stem(party.name)} {party.pk}", party_files.export_json(party)


def all_data(user: User) -> FileResponse:
    # The response closes the file once it is sent.
    spool = TemporaryFile()  # noqa: SIM115
    with ZipFile(spool, "w", ZIP_DEFLATED) as archive:
        for name, content in _parts(user):
            has_ledger = isinstance(content, dict) and "ledger" in content
            data = written(content) if has_ledger else json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False)
            archive.writestr(f"{name}.json", data)
    spool.seek(0)
    return FileResponse(
        spool, as_attachment=True, filename="Emberwatch data.zip", headers={"Cache-Control": "no-store"}
    )
