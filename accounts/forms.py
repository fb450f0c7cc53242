from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth

from accounts.models import User
from rules.values import Refusal, Refused

PASSWORD_HELP = "At least 8 characters, and not a common one."


def mail_is_set_up() -> bool:
    return bool(settings.EMAIL_URL)


def refuse_unless_valid(form: forms.BaseForm) -> None:
    """Raise a form's errors as `Refused`, so that the API can validate with the same forms as the pages."""
    if not form.is_valid():
        raise Refused(*(Refusal("invalid", f"“{name}”: {each}") for name in form.errors for each in form.errors[name]))


class SignUpForm(auth.UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth.UsernameField}
        labels = {"email": "Email (optional)"}
        help_texts = {
            "username": "Letters, digits and @ . + - _, with no spaces.",
            "email": "Used only to reset a forgotten password.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.instance.is_guest = False
        self.initial["username"] = ""
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""
        if not mail_is_set_up():
            del self.fields["email"]

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        # Django would report a weak password under its confirmation.
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]


class SignInForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match. Capital letters count in both."
    }


class ProfileForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["nickname", "email"]
        labels = {"nickname": "Name at the table", "email": "Email"}
        help_texts = {
            "nickname": "What other players see. Leave it blank to go by your username.",
            "email": "Used only to reset a forgotten password.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.is_guest:
            self.fields["nickname"].help_text = "What other players see."
        if self.instance.is_guest or not mail_is_set_up():
            del self.fields["email"]


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = "New password again", ""

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        super().validate_password_for_user(user, "new_password1")


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["old_password"].label = "Current password"


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=60, help_text="Such as “Dice bot”.")
