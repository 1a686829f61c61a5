from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from campaigns.views import account, home, joining, members, options, passwords, rules

campaign_pages = [
    path("rules/", rules.campaign_rules, name="campaign-rules"),
    path("settings/", options.options, name="settings"),
    path("delete/", home.delete, name="campaign-delete"),
    path("notes/", options.notes, name="notes"),
    path("members/", members.member_list, name="members"),
    path("members/<int:member>/role/", members.change_role, name="member-role"),
    path("members/<int:member>/remove/", members.remove, name="member-remove"),
    path("invitations/<int:invitation>/revoke/", members.revoke_invitation, name="invitation-revoke"),
]

urlpatterns = [
    path("", home.home, {"shortcut": True}, name="home"),
    path("campaigns/", home.home, name="campaigns"),
    path("campaigns/new/", home.new_campaign, name="campaign-new"),
    path("rules/", rules.rules, name="rules"),
    path("setup/<str:secret>/", joining.first_admin, name="first-admin"),
    path("join/<str:secret>/", joining.join, name="join"),
    path("accounts/", account.account, name="account"),
    path("accounts/password/", account.change_password, name="password"),
    path("accounts/tokens/<int:token>/revoke/", account.revoke_token, name="token-revoke"),
    path("accounts/reset/<uidb64>/<token>/", passwords.ResetPassword.as_view(), name="password-reset"),
    path("accounts/login/", LoginView.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("c/<slug:slug>/", include(campaign_pages)),
]
