from django.contrib.auth import views
from django.urls import path

app_name = "accounts"
urlpatterns = [
    path("signup/", views.LoginView.as_view(), name="signup"),
    path("login/", views.LoginView.as_view(), name="login"),
    path("logout/", views.LogoutView.as_view(), name="logout"),
    path("settings/", views.PasswordChangeView.as_view(), name="settings"),
]
