"""Changes to who may act as an account. They end open streams, which the `accounts` layer is too low to do."""

from django.shortcuts import get_object_or_404

from accounts.forms import NewPasswordForm
from accounts.models import User
from campaigns.events import ACCESS, publish


def change_password(form: NewPasswordForm) -> None:
    """Every other browser is signed out by this, so their streams end."""
    publish(form.save().topic, kind=ACCESS)


def revoke_token(user: User, token_id: str) -> str:
    token = get_object_or_404(user.api_tokens, pk=token_id)
    token.delete()
    publish(user.topic, kind=ACCESS)
    return token.name
