from django.urls import include, path

from events.turns.views import draft, publishing, reading, rows, table

turn = [
    path("", reading.turn, name="turn"),
    path("edit/", draft.edit, name="turn-edit"),
    path("discard/", draft.discard, name="turn-discard"),
    path("assign/", draft.assign, name="turn-assign"),
    path("draw/", draft.draw, name="turn-draw"),
    path("reassign/", draft.reassign, name="turn-reassign"),
    path("rows/", draft.act_on_rows, name="turn-rows"),
    path("rows/<int:number>/", rows.row, name="turn-row"),
    path("rows/<int:number>/edit/", rows.edit, name="turn-row-edit"),
    path("preview/", publishing.preview, name="turn-preview"),
    path("undo/", publishing.undo, name="turn-undo"),
]

urlpatterns = [
    path("turns/", reading.turns, name="turns"),
    path("turns/new/", draft.start, name="turn-start"),
    path("turns/table/", table.event_table, name="event-table"),
    path("turns/table/starter/", table.starter, name="event-table-starter"),
    path("turns/rolls/", reading.rolls, name="handed-rolls"),
    path("turns/rolls/<int:row>/", reading.roll, name="handed-roll"),
    path("turns/<int:turn>/", include(turn)),
    path("records/<int:record>/turn/", reading.turn_of_record, name="record-turn"),
]
