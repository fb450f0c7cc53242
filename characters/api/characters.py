"""API routes for creating a character, reading it and acting on it."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Header, Router, Status
from pydantic import BaseModel, Field, RootModel

from accounts.access import current_user
from characters import building, collection, prose
from characters.access import seat_at
from characters.api.collection import ListedCharacter
from characters.api.sheets import ACTION_REPLIES, CharacterSheet, Done, Waiting, reply_to, sheet_of
from characters.writing import act
from rules.emberwatch.creation.build import Build, Number
from rules.emberwatch.definitions import INSTINCTS, InstinctKey, Method, SizeKey, SkillKey
from rules.emberwatch.game import EMBERWATCH
from rules.values import Name, Value, Whole

router = Router(tags=["characters"])

IdempotencyKey = Annotated[str, Header(alias="Idempotency-Key", max_length=500)]


class AnyAction(RootModel[Any]):
    root: EMBERWATCH.any_action  # type: ignore[name-defined]


class WholeBuild(Build):
    name: Name
    species: Name
    size: SizeKey
    method: Method
    instincts: Annotated[dict[InstinctKey, Number], Field(min_length=len(INSTINCTS))]
    keep_picks: Annotated[tuple[SkillKey, ...], Field(max_length=30)]
    concept: dict[prose.FieldName, str] = Field({}, exclude=True)


@router.get("/characters", response=list[ListedCharacter])
def list_characters(request: HttpRequest, show: collection.Listing = "active") -> list[ListedCharacter]:
    return [ListedCharacter.of(character) for character in collection.listed(current_user(request), show)]


@router.post("/characters", response={201: CharacterSheet})
def create_character(request: HttpRequest, build: WholeBuild) -> Status[CharacterSheet]:
    return Status(201, sheet_of(building.create(current_user(request), build, concept=build.concept)))


@router.post("/characters/{slug:character_id}/actions", response=ACTION_REPLIES)
def take_action(
    request: HttpRequest, character_id: str, body: AnyAction, key: IdempotencyKey = ""
) -> Status[Done | Waiting]:
    user, action = current_user(request), body.root
    if action.who == "ally":
        seat_at(user, character_id)  # The reply holds the sheet.
    return Status(*reply_to(act(user, character_id, action, key=key)))


class SavedPassage(BaseModel):
    text: str
    revision: int


class PassageEdit(Value):
    text: str
    # The revision that the edit began from: 0 for a field never written.
    revision: Annotated[Whole, Field(ge=0, le=2**31 - 2)]


@router.get("/characters/{slug:character_id}/prose", response=dict[str, SavedPassage])
def read_prose(request: HttpRequest, character_id: str) -> dict[str, SavedPassage]:
    """Read the parts of the character's concept and notes that the caller may see."""
    passages = prose.readable(seat_at(current_user(request), character_id))
    return {field: SavedPassage(text=one.text, revision=one.revision) for field, one in passages.items()}


@router.put("/characters/{slug:character_id}/prose/{slug:field}", response=SavedPassage)
def write_prose(request: HttpRequest, character_id: str, field: str, edit: PassageEdit) -> SavedPassage:
    passage = prose.save(seat_at(current_user(request), character_id), field, edit.text, edit.revision)
    return SavedPassage(text=passage.text, revision=passage.revision)


@router.get("/characters/{slug:character_id}", response=CharacterSheet)
def read_character(request: HttpRequest, character_id: str) -> CharacterSheet:
    return sheet_of(seat_at(current_user(request), character_id))


@router.delete("/characters/{slug:character_id}", response={204: None})
def delete_character(request: HttpRequest, character_id: str, for_good: bool = False) -> Status[None]:
    """Delete a character, which can then be restored. Deleting it again with `for_good` cannot be taken back."""
    (collection.purge if for_good else collection.delete)(current_user(request), character_id)
    return Status(204, None)
