"""API routes for the caller's account: profile, password and tokens."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import AfterValidator

from accounts.access import address_of, current_user
from accounts.credentials import revoke_token, set_password
from accounts.forms import ChangePasswordForm, ProfileForm, TokenForm, refuse_unless_valid
from accounts.models import ApiToken, User
from accounts.tokens import issue_token, token_of
from common import limits
from rules.values import Line, Value, storable

router = Router(tags=["account"])
Password = Annotated[str, AfterValidator(storable)]


class Account(Schema):
    username: str
    nickname: str
    email: str
    is_guest: bool


class AccountEdit(Value):
    nickname: Line | None = None
    email: Line | None = None


class PasswordEdit(Value):
    old_password: Password
    new_password: Password


class TokenName(Value):
    name: Line


class Token(Schema):
    id: str
    name: str
    last_letters: str
    created: datetime


class NewToken(Schema):
    id: str
    token: str


@router.get("/account", response=Account)
def read_account(request: HttpRequest) -> User:
    return current_user(request)


@router.patch("/account", response=Account)
def edit_account(request: HttpRequest, edit: AccountEdit) -> User:
    """Change the caller's nickname or email. `email` is kept only on a server that can send mail."""
    user = current_user(request)
    form = ProfileForm(
        {"nickname": user.nickname, "email": user.email} | edit.model_dump(exclude_none=True), instance=user
    )
    refuse_unless_valid(form)
    user.save(update_fields=list(form.fields))
    return user


@router.post("/account/password", response={204: None})
def edit_password(request: HttpRequest, edit: PasswordEdit) -> Status[None]:
    limits.SIGN_INS.spend(address_of(request))
    typed = {"old_password": edit.old_password, "new_password1": edit.new_password, "new_password2": edit.new_password}
    form = ChangePasswordForm(current_user(request), typed)
    refuse_unless_valid(form)
    set_password(form)
    return Status(204, None)


@router.get("/account/tokens", response=list[Token])
def list_tokens(request: HttpRequest) -> list[ApiToken]:
    return list(current_user(request).api_tokens.all())


@router.post("/account/tokens", response={201: NewToken})
def make_token(request: HttpRequest, body: TokenName) -> Status[NewToken]:
    """Create an API token. The secret is in this reply, and cannot be read again."""
    refuse_unless_valid(TokenForm({"name": body.name}))
    secret = issue_token(current_user(request), body.name)
    return Status(201, NewToken(id=token_of(secret).get().pk, token=secret))


@router.delete("/account/tokens/{slug:token_id}", response={204: None})
def delete_token(request: HttpRequest, token_id: str) -> Status[None]:
    revoke_token(current_user(request), token_id)
    return Status(204, None)
