"""Mailing a link that resets a forgotten password, without revealing which addresses have an account."""

import logging
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.core.mail import get_connection

log = logging.getLogger(__name__)


class ForgottenPasswordForm(PasswordResetForm):
    """The form that asks for a password-reset link by email.

    It is invalid while the mail server cannot be used, whether or not the address has an account.
    """

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            try:
                with get_connection():
                    pass
            except OSError as error:
                log.error("The mail server cannot be used: %s", error)
                self.add_error(None, "No mail was sent, because this site cannot use its mail server. Try later.")
        return super().clean()

    def send_link(self) -> None:
        """Mail a reset link to each account with this address. If a mail is refused, Django only logs it."""
        self.save(
            domain_override=urlsplit(settings.PUBLIC_URL).netloc,  # Never the Host header, which anyone can set.
            use_https=True,
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_mail.txt",
        )
