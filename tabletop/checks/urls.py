from django.urls import path

from tabletop.checks import views
from tabletop.checks.kinds import KINDS

PAGES = [
    ("rules/", views.rules, "rules"),
    ("officers/<int:officer>/", views.sheet, "sheet"),
    ("officers/<int:officer>/edit/", views.edit_sheet, "edit"),
    ("officers/<int:officer>/task/", views.set_task, "set"),
    ("tasks/<int:task>/", views.task, "task"),
    ("tasks/<int:task>/edit/", views.change_task, "change"),
]

urlpatterns = [
    path("", views.overview, name="checks"),
    *(
        path(f"{system}/{route}", view, {"kind": kind}, name=f"{system}-{name}")
        for system, kind in KINDS.items()
        for route, view, name in PAGES
    ),
]
