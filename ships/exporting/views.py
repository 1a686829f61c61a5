from django.http import HttpRequest, StreamingHttpResponse

from campaigns.access import Viewer
from campaigns.forms import read_query
from campaigns.web import campaign_view
from ships.api.fleet import AsOf
from ships.exporting.files import Format, download
from ships.exporting.tables import ledger_table, roster_table
from ships.filters import RosterFilter


@campaign_view()
def roster(request: HttpRequest, viewer: Viewer, form: Format) -> StreamingHttpResponse:
    return download(roster_table(viewer, read_query(request, RosterFilter)), form)


@campaign_view()
def ledger(request: HttpRequest, viewer: Viewer, ship: int, form: Format) -> StreamingHttpResponse:
    return download(ledger_table(viewer, ship, read_query(request, AsOf).as_of), form)
