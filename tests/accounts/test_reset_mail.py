"""A forgotten password, through a real SMTP server on loopback, with TLS."""

import email
import email.policy
import re
import socket
import ssl

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.factories import UserFactory

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS", "ignore:Session.login_data")


class Mailbox:
    def __init__(self):
        self.mails = []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("full@"):
            return "552 The mailbox is full"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture(params=["EMAIL_USE_TLS", "EMAIL_USE_SSL"])
def mailbox(request, settings, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    starttls = request.param == "EMAIL_USE_TLS"
    server = Controller(
        Mailbox(),
        hostname="127.0.0.1",
        port=port,
        server_hostname="127.0.0.1",
        auth_required=True,
        auth_require_tls=starttls,
        authenticator=lambda *given: AuthResult(success=given[-1].password == b"right", handled=False),
        **{"tls_context" if starttls else "ssl_context": context},
    )
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://", "https://ember.invalid"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", port, 10
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "ember", "right"
    setattr(settings, request.param, True)
    server.start()
    yield server.handler
    server.stop()


def ask(web, address):
    return web(None).post("/accounts/forgotten/", {"email": address})


def test_the_link_arrives_and_works(mailbox, web):
    dee = UserFactory(email="dee@ember.invalid")
    assert ask(web, dee.email).status_code == 302
    [mail] = mailbox.mails
    path = re.search(r"https://ember\.invalid(/\S+)", mail.get_content())[1]
    assert (mail["To"], "new_password1" in web(None).get(path, follow=True).text) == (dee.email, True)


def test_a_refused_sign_in_is_reported_alike_for_every_address(mailbox, web, settings):
    settings.EMAIL_HOST_PASSWORD = "wrong"
    for address in (UserFactory(email="dee@ember.invalid").email, "nobody@ember.invalid"):
        reply = ask(web, address)
        assert (reply.status_code, "No mail was sent" in reply.text) == (422, True)


def test_a_refused_recipient_is_only_logged(mailbox, web, caplog):
    full = UserFactory(email="full@ember.invalid")
    assert ask(web, full.email)["Location"] == ask(web, "nobody@ember.invalid")["Location"]
    assert ("The mailbox is full" in caplog.text, mailbox.mails) == (True, [])
