from django.urls import path

from ships.exporting import views

urlpatterns = [
    path("ships.csv", views.roster, {"form": "csv"}, name="roster-csv"),
    path("ships.xlsx", views.roster, {"form": "xlsx"}, name="roster-xlsx"),
    path("ships/<int:ship>/ledger.csv", views.ledger, {"form": "csv"}, name="ledger-csv"),
    path("ships/<int:ship>/ledger.xlsx", views.ledger, {"form": "xlsx"}, name="ledger-xlsx"),
]
