"""API routes for the caller's list of characters."""

from typing import Self

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from accounts.access import current_user
from characters import collection
from characters.models import Character
from rules.values import Value

router = Router(tags=["characters"])


class ListedCharacter(BaseModel):
    id: str
    name: str
    draft: bool
    archived: bool
    campaign: str | None

    @classmethod
    def of(cls, one: Character) -> Self:
        return cls(id=one.pk, name=one.name, draft=one.is_draft, archived=one.archived, campaign=one.campaign_id)


class Archiving(Value):
    archived: bool


@router.put("/characters/{slug:character_id}/archive", response=ListedCharacter)
def archive_character(request: HttpRequest, character_id: str, body: Archiving) -> ListedCharacter:
    return ListedCharacter.of(collection.set_archived(current_user(request), character_id, body.archived))


@router.post("/characters/{slug:character_id}/restore", response=ListedCharacter)
def restore_character(request: HttpRequest, character_id: str) -> ListedCharacter:
    return ListedCharacter.of(collection.restore(current_user(request), character_id))
