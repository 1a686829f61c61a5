from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from campaigns.views import home, joining

urlpatterns = [
    path("", home.home, {"shortcut": True}, name="home"),
    path("campaigns/", home.home, name="campaigns"),
    path("campaigns/new/", home.new_campaign, name="campaign-new"),
    path("setup/<str:secret>/", joining.first_admin, name="first-admin"),
    path("accounts/login/", LoginView.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
]
