from typing import Any

from django.http import HttpRequest
from ninja import Query, Router

from campaigns.api.auth import api_viewer
from ships.api.fleet import AsOf
from ships.exporting.files import Format, download
from ships.exporting.tables import ledger_table, roster_table
from ships.filters import RosterFilter

router = Router(tags=["Import and export"])


@router.get("/{slug}/ships.{form}", summary="Export a roster view as CSV or XLSX")
def export_roster(request: HttpRequest, slug: str, form: Format, wanted: Query[RosterFilter]) -> Any:
    return download(roster_table(api_viewer(request, slug), wanted), form)


@router.get("/{slug}/ships/{int:ship}/ledger.{form}", summary="Export a ledger as CSV or XLSX")
def export_ledger(request: HttpRequest, slug: str, ship: int, form: Format, when: Query[AsOf]) -> Any:
    return download(ledger_table(api_viewer(request, slug), ship, when.as_of), form)
