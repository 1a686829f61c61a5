"""The product's URLs, and the baseline: a stock admin list of 50 joined rows of seven columns."""

from django.contrib import admin
from django.urls import path

from sfcweb.urls import *  # noqa: F403
from sfcweb.urls import urlpatterns as product
from ships.models import Ship

ADDRESS = "/baseline/ships/ship/"

site = admin.AdminSite(name="baseline")
site.register(
    Ship,
    list_display=("name", "registry", "ship_class", "faction", "commander", "crew", "command"),
    list_select_related=("faction", "commander"),
    list_per_page=50,
)

urlpatterns = [*product, path("baseline/", site.urls)]
