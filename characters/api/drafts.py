"""API routes for drafts: builds that are saved as they go and may be illegal until they are finished."""

from django.http import Http404, HttpRequest
from ninja import Router, Status
from pydantic import BaseModel

from accounts.access import current_user
from campaigns.access import member_of
from characters import building, drafts
from characters.access import Seat, seat_at
from characters.api.sheets import CharacterSheet, sheet_of
from rules.emberwatch.creation.advice import advice
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import Problem, SpreadGroup, instinct_points_left, spread_left
from rules.emberwatch.creation.drafting import free_components_left, revised
from rules.emberwatch.creation.outlook import Outlook
from rules.emberwatch.creation.ready_made import READY_MADE, ReadyMade
from rules.emberwatch.creation.roles import ROLES
from rules.emberwatch.sheet import Sheet
from rules.values import Line, Value

router = Router(tags=["drafts"])


class NewDraft(building.Answers):
    # "blank", "random", "guided", or the key of a ready-made character.
    start: Line = "blank"
    campaign: Line | None = None


class Fill(Value):
    step: Line = "review"


class Left(BaseModel):
    xp: int
    instinct_points: int
    spread: dict[SpreadGroup, dict[int, int]] | None
    components: int


class Draft(BaseModel):
    id: str
    campaign: str | None
    build: Build
    left: Left
    hp: int
    soak: int
    speed: int
    problems: list[Problem]
    warnings: list[Problem]
    advice: list[Problem] = []


class RoleOut(BaseModel):
    key: str
    name: str
    pitch: str
    casts: bool


class Roles(BaseModel):
    items: list[RoleOut]


def _draft_seat(request: HttpRequest, character_id: str) -> Seat:
    seat = seat_at(current_user(request), character_id)
    if not seat.character.is_draft:
        raise Http404
    return seat


def draft_of(seat: Seat) -> Draft:
    build = drafts.build_of(seat.character)
    verdict = drafts.reviewed(build, seat)
    sheet = Sheet(verdict.character, seat.book.rules)
    return Draft(
        id=seat.id,
        campaign=seat.character.campaign_id,
        build=build,
        left=Left(
            xp=build.xp_left,
            instinct_points=instinct_points_left(build),
            spread=spread_left(build) if build.method == "preset" else None,
            components=free_components_left(build),
        ),
        hp=sheet.hp.maximum.total,
        soak=sheet.soak.maximum.total,
        speed=sheet.speed.total,
        problems=list(verdict.problems),
        warnings=list(verdict.warnings),
        advice=advice(build, sheet),
    )


@router.get("/ready-made", response=list[ReadyMade])
def list_ready_made(request: HttpRequest) -> list[ReadyMade]:
    return list(READY_MADE.values())


@router.get("/roles", response=Roles)
def list_roles(request: HttpRequest) -> Roles:
    return Roles(items=[RoleOut.model_validate(role, from_attributes=True) for role in ROLES.values()])


@router.post("/drafts", response={201: Draft})
def start_draft(request: HttpRequest, body: NewDraft) -> Status[Draft]:
    user = current_user(request)
    campaign = member_of(user, body.campaign).campaign if body.campaign else None
    return Status(201, draft_of(Seat(building.begin(user, body.start, campaign, body), user)))


@router.get("/drafts/{slug:character_id}", response=Draft)
def read_draft(request: HttpRequest, character_id: str) -> Draft:
    return draft_of(_draft_seat(request, character_id))


@router.get("/drafts/{slug:character_id}/outlook", response=Outlook)
def read_outlook(request: HttpRequest, character_id: str) -> Outlook:
    """Read the draft's strengths and weaknesses, and what its party lacks."""
    seat = _draft_seat(request, character_id)
    verdict = drafts.reviewed(drafts.build_of(seat.character), seat)
    return building.outlook_of(seat, Sheet(verdict.character, seat.book.rules))


@router.patch("/drafts/{slug:character_id}", response=Draft)
def change_draft(request: HttpRequest, character_id: str, changes: Build) -> Draft:
    """Change a draft. The fields that are sent are replaced, and the others stay."""
    fields = {name: getattr(changes, name) for name in changes.model_fields_set}
    user = current_user(request)
    return draft_of(drafts.edit_draft(user, character_id, lambda build, _: revised(build, fields)))


@router.post("/drafts/{slug:character_id}/fill", response=Draft)
def fill_draft(request: HttpRequest, character_id: str, body: Fill) -> Draft:
    """Fill in one step's missing choices, to suit those already made. The step "review" fills every step."""
    user = current_user(request)
    return draft_of(
        drafts.edit_draft_unlocked(user, character_id, lambda build, seat: building.filled(build, seat, body.step))
    )


@router.post("/drafts/{slug:character_id}/finish", response={201: CharacterSheet})
def finish_draft(request: HttpRequest, character_id: str) -> Status[CharacterSheet]:
    """Turn a legal draft into a character, which keeps the draft's id."""
    return Status(201, sheet_of(building.finish(current_user(request), character_id)))
