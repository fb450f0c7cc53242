"""Changing a password, and resetting a forgotten one."""

from django.contrib.auth import update_session_auth_hash, views
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import address_of, current_user
from accounts.credentials import set_password, sign_in
from accounts.forms import ChangePasswordForm, NewPasswordForm, mail_is_set_up
from accounts.reset_mail import ForgottenPasswordForm
from accounts.views.entry import HOME
from common import limits
from common.pages import saved


@sensitive_post_parameters()
def password(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user.is_guest:
        return redirect("accounts:signup")
    if request.method == "POST":
        limits.SIGN_INS.spend(address_of(request))
    form = ChangePasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        set_password(form)
        update_session_auth_hash(request, user)
        return saved(request, reverse("accounts:settings"), "Your password is changed, and other devices signed out.")
    return render(request, "accounts/password.html", {"form": form}, status=422 if form.errors else 200)


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    if not mail_is_set_up():
        return render(request, "accounts/forgotten.html", {"form": None})
    if request.method == "POST":
        limits.RESET_MAILS.spend(address_of(request))
    form = ForgottenPasswordForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.send_link()
        return saved(request, reverse("accounts:login"), "If an account has that address, a link is on its way.")
    return render(request, "accounts/forgotten.html", {"form": form}, status=422 if form.errors else 200)


class Reset(views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/reset.html"

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        # Whoever took the account over could have made a token, which would outlive the password.
        user = set_password(form, revoke_tokens=True)
        return saved(self.request, HOME, f"Your password is set. {sign_in(self.request, user)}".strip())
