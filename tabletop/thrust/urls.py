from django.urls import path

from tabletop.thrust import views

urlpatterns = [
    path("", views.games, name="thrust"),
    path("rules/", views.rules, name="thrust-rules"),
    path("<int:game>/", views.table, name="thrust-table"),
    path("<int:game>/sheet/", views.sheet, name="thrust-sheet"),
    path("<int:game>/log/", views.log, name="thrust-log"),
    path("<int:game>/edit/", views.rename, name="thrust-rename"),
    path("<int:game>/close/", views.close, name="thrust-close"),
    path("<int:game>/delete/", views.delete, name="thrust-delete"),
    path("<int:game>/ships/", views.muster, name="thrust-muster"),
    path("<int:game>/ships/<int:key>/", views.refit, name="thrust-refit"),
    path("<int:game>/ships/<int:key>/repair/", views.repair, name="thrust-repair"),
]
