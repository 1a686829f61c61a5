"""The ledger in the admin console, to read only."""

from django.contrib import admin

from campaigns.admin.base import ReadOnlyAdmin
from ships.models import Entry, Record, Ship


@admin.register(Ship)
class ShipAdmin(ReadOnlyAdmin):
    """A stock list, and no more: the benchmark measures the site's own pages against it."""

    COLUMNS = ["name", "registry", "ship_class", "campaign", "faction", "status", "complement"]
    list_display = [*COLUMNS]
    list_select_related = ["campaign", "faction"]
    search_fields = ["name", "registry"]
    fields = [*COLUMNS, "aboard", "commissioned"]


@admin.register(Record)
class RecordAdmin(ReadOnlyAdmin):
    COLUMNS = ["id", "campaign", "date", "kind", "title", "state", "author"]
    list_display = [*COLUMNS]
    list_select_related = ["campaign"]
    search_fields = ["title", "author"]
    fields = [*COLUMNS, "created", "reason"]


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    COLUMNS = ["id", "ship", "date", "kind", "state", "crew", "command"]
    list_display = [*COLUMNS]
    list_select_related = ["ship"]
    search_fields = ["ship__name", "ship__registry"]
    fields = [*COLUMNS, "aboard", "record", "dice", "facts"]
    show_full_result_count = False
