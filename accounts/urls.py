from django.urls import path

from accounts.views import account, entry, passwords

app_name = "accounts"
urlpatterns = [
    path("signup/", entry.signup, name="signup"),
    path("login/", entry.login, name="login"),
    path("logout/", entry.signout, name="logout"),
    path("settings/", account.account, name="settings"),
    path("tokens/", account.tokens, name="tokens"),
    path("tokens/<slug:token_id>/revoke/", account.revoke, name="revoke"),
    path("password/", passwords.password, name="password"),
    path("forgotten/", passwords.forgotten, name="forgotten"),
    path("reset/<slug:uidb64>/<slug:token>/", passwords.Reset.as_view(), name="reset"),
]
