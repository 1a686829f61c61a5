from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from campaigns.views.account import change_password
from sfcweb.api import api
from sfcweb.archive import views as archive
from sfcweb.dashboard import dashboard
from sfcweb.hosting.health import healthz

campaign_pages: list[URLPattern | URLResolver] = [
    path("", dashboard, name="dashboard"),
    path("", include("ships.urls")),
    path("", include("ships.exporting.urls")),
    path("import/", include("ships.importing.urls")),
    path("", include("events.urls")),
    path("", include("events.sharing.urls")),
    path("", include("events.turns.urls")),
    path("archive/", archive.download, name="archive"),
    path("bridge/", include("tabletop.bridge.urls")),
    path("thrust/", include("tabletop.thrust.urls")),
    path("checks/", include("tabletop.checks.urls")),
]

urlpatterns = [
    path("", include("campaigns.urls")),
    path("campaigns/import/", archive.upload, name="campaign-import"),
    path("c/<slug:slug>/", include(campaign_pages)),
    path("api/v1/", api.urls),
    path("healthz", healthz, name="healthz"),
    # Asked for by the admin console, whose pages name no icon.
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}icon.svg")),
    # The console's own form would allow endless guesses at the old password.
    path("admin/password_change/", admin.site.admin_view(change_password)),
    path("admin/", admin.site.urls),
]

handler400 = "campaigns.views.errors.bad_request"
handler403 = "campaigns.views.errors.forbidden"
handler404 = "campaigns.views.errors.not_found"
handler500 = "campaigns.views.errors.server_error"
