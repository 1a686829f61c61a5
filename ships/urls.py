from django.urls import path

from ships.forms.command import PromotionForm, TransferForm
from ships.forms.selection import BulkReplacementsForm, BulkShakedownForm
from ships.views import calendar, fleet, groups, officers, players, profile, records, selection, verify

urlpatterns = [
    path("calendar/", calendar.calendar, name="calendar"),
    path("verify/", verify.verify_ledgers, name="verify"),
    path("ships/", fleet.roster, name="roster"),
    path("ships/search/", fleet.search, name="ship-search"),
    path("ships/new/", fleet.commission, name="commission"),
    path("ships/matching/", selection.matching, name="ships-matching"),
    path("ships/shakedown/", selection.bulk, {"form": BulkShakedownForm}, name="bulk-shakedown"),
    path("ships/replacements/", selection.bulk, {"form": BulkReplacementsForm}, name="bulk-replacements"),
    path("ships/task-forces/", groups.task_forces, name="task-forces"),
    path("ships/task-forces/assign/", selection.assign, name="task-force-assign"),
    path("ships/task-forces/<int:group>/", groups.task_forces, name="task-force-edit"),
    path("ships/classes/", groups.ship_classes, name="ship-classes"),
    path("ships/classes/<int:group>/", groups.ship_classes, name="ship-class-edit"),
    path("ships/<int:ship>/", profile.profile, name="ship"),
    path("ships/<int:ship>/edit/", fleet.edit, name="ship-edit"),
    path("ships/<int:ship>/cancel/", fleet.cancel, name="ship-cancel"),
    path("ships/<int:ship>/record/<slug:kind>/", fleet.operation, name="ship-operation"),
    path("ships/<int:ship>/officers/new/", officers.add, name="officer-add"),
    path("officers/", officers.officers, name="officers"),
    path("officers/<int:officer>/", officers.career, name="officer"),
    path("officers/<int:officer>/edit/", officers.edit, name="officer-edit"),
    path("officers/<int:officer>/promote/", officers.move, {"form": PromotionForm}, name="officer-promote"),
    path("officers/<int:officer>/transfer/", officers.move, {"form": TransferForm}, name="officer-transfer"),
    path("members/<int:member>/ships/", players.assign, name="member-ships"),
    path("log/", records.log, name="log"),
    path("records/<int:record>/", records.record, name="record"),
    path("records/<int:record>/void/", records.void, name="record-void"),
    path("records/<int:record>/amend/", records.amend, name="record-amend"),
    path("records/<int:record>/story/", records.story, name="record-story"),
]
