"""API routes for listing, uploading and deleting tales."""

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel

from accounts.access import current_user
from emberfall import tales

router = Router(tags=["emberfall"])


class Tales(BaseModel):
    items: list[tales.ListedTale]


@router.get("/emberfall/tales", response=Tales)
def list_tales(request: HttpRequest) -> Tales:
    return Tales(items=tales.listed(current_user(request).pk))


@router.post(
    "/emberfall/tales",
    response={201: tales.ListedTale},
    openapi_extra={"requestBody": {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
def upload_tale(request: HttpRequest) -> Status[tales.ListedTale]:
    """Check a tale and keep it for the caller's parties. It replaces one of the same name."""
    return Status(201, tales.upload(current_user(request), request.body))


@router.delete("/emberfall/tales/{slug:key}", response={204: None})
def delete_tale(request: HttpRequest, key: str) -> Status[None]:
    tales.delete(current_user(request), key)
    return Status(204, None)
