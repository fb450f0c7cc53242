"""API routes for downloading and deleting an account."""

from django.http import FileResponse, HttpRequest
from ninja import Router, Status

from accounts.access import current_user
from accounts.api import Password
from emberwatch_site.account.closing import close_if_confirmed
from emberwatch_site.account.exports import all_data
from rules.values import Value

router = Router(tags=["account"])


class Confirmation(Value):
    password: Password


@router.get("/account/data")
def download_data(request: HttpRequest) -> FileResponse:
    """Download all that the account holds, as a zip file."""
    return all_data(current_user(request))


@router.post("/account/delete", response={204: None})
def delete_account(request: HttpRequest, confirmation: Confirmation) -> Status[None]:
    """Delete the account for good. Confirm with its password, or with the word `delete` if it has none."""
    close_if_confirmed(request, confirmation.password)
    return Status(204, None)
