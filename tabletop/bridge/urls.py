from django.urls import path

from tabletop.bridge.views import combat, setup, sheets

ONE = "<int:engagement>/"
ABOARD = f"{ONE}ships/<slug:ship>/"

urlpatterns = [
    path("", combat.combats, name="combats"),
    path("new/", setup.start, name="combat-new"),
    path(ONE, combat.combat, name="combat"),
    path(f"{ONE}pulse/", combat.pulse, name="combat-pulse"),
    path(f"{ONE}command/", combat.command, name="combat-command"),
    path(f"{ONE}undo/", combat.undo, name="combat-undo"),
    path(f"{ONE}log/", combat.whole_log, name="combat-log"),
    path(f"{ONE}close/", setup.close, name="combat-close"),
    path(f"{ONE}reopen/", combat.reopen, name="combat-reopen"),
    path(f"{ONE}ships/", setup.add_ships, name="combat-ships"),
    path(ABOARD, setup.adjust_ship, name="combat-ship"),
    path(f"{ABOARD}officers/", setup.add_officer, name="combat-officers"),
    path(f"{ABOARD}officers/<slug:officer>/", setup.adjust_officer, name="combat-officer"),
    path("sheets/", sheets.class_sheets, name="combat-sheets"),
    path("sheets/edit/", sheets.class_sheet, name="combat-class-sheet"),
    path("sheets/<int:sheet>/delete/", sheets.delete_class_sheet, name="combat-class-sheet-delete"),
    path("sheets/ship/<int:ship>/", sheets.ship_sheet, name="combat-sheet"),
    path("sheets/ship/<int:ship>/mend/", sheets.mend, name="combat-mend"),
    path("sheets/officer/<int:officer>/", sheets.officer_sheet, name="combat-traits"),
]
