"""The floor: an empty signed-in page of stock Django, under uvicorn with a stock WSGI adapter.

The settings are those of `django-admin startproject`, with DEBUG off and the database connection kept open.
"""

import os
import socket

import django
import environ
import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.shortcuts import render
from django.urls import path

SESSION = "thefloorsonlysession"
PAGE = "<!DOCTYPE html><title>Floor</title><p>{{ user.username }}</p>"
urlpatterns = []


def configure():
    processors = ["template.context_processors.request", "contrib.auth.context_processors.auth"]
    processors.append("contrib.messages.context_processors.messages")
    settings.configure(
        SECRET_KEY="the floor holds no secret",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "OPTIONS": {
                    "context_processors": [f"django.{name}" for name in processors],
                    "loaders": [
                        (
                            "django.template.loaders.cached.Loader",
                            [("django.template.loaders.locmem.Loader", {"page": PAGE})],
                        )
                    ],
                },
            }
        ],
        DATABASES={"default": environ.Env.db_url_config(os.environ["DATABASE_URL"]) | {"CONN_MAX_AGE": None}},
    )
    django.setup()


def sign_in():
    from django.contrib.auth.models import User
    from django.contrib.sessions.models import Session
    from django.test import Client

    Client().force_login(User.objects.create_user("floor"))
    Session.objects.update(session_key=SESSION)


def main():
    configure()
    from django.contrib.auth.decorators import login_required

    urlpatterns.append(path("", login_required(lambda request: render(request, "page"))))
    call_command("migrate", verbosity=0)
    sign_in()
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"The floor is at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    application = WSGIMiddleware(get_wsgi_application(), workers=8)
    options = {"ws": "none", "log_config": None, "access_log": False, "server_header": False, "timeout_keep_alive": 150}
    uvicorn.Server(uvicorn.Config(application, **options)).run(sockets=[listener])


if __name__ == "__main__":
    main()
