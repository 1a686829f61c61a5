"""The GM's pages for the sheets of classes, ships and officers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.forms import saving_page
from campaigns.models import Role, System
from campaigns.web import campaign_view, go_to
from campaigns.writing import locked
from rulebook.bridge.crisis_table import consequence, title
from rulebook.bridge.sheets import checked
from rulebook.dice import parse_faces
from ships import officers, scope
from tabletop.bridge import sheets
from tabletop.bridge.forms.sheet import ClassSheetForm, SheetForm
from tabletop.bridge.forms.traits import OfficerSheetForm


@campaign_view(Role.GM, System.BRIDGE)
def class_sheets(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    known = sheets.catalogue(viewer.campaign)
    classes = viewer.campaign.ships.filter(ground=False).exclude(ship_class="").order_by("ship_class")
    names = classes.values_list("ship_class", flat=True).distinct()[: sheets.MOST_CLASS_SHEETS]
    context = {
        "sheets": known,
        "ids": dict(viewer.campaign.class_sheets.values_list("name", "pk")),
        "lacking": [name for name in names if not sheets.find_name(known, name)],
        "default": sheets.DEFAULT_SHEET,
    }
    return render(request, "bridge/sheets.html", context)


@campaign_view(Role.GM, System.BRIDGE)
def class_sheet(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Saving under a new name makes a copy, which is also how a preset becomes a class's sheet."""
    known, name, back = (
        sheets.catalogue(viewer.campaign),
        request.GET.get("name", ""),
        viewer.url("combat-sheets"),
    )
    start = sheets.named_sheet(known, sheets.find_name(known, name) or sheets.DEFAULT_SHEET)
    form = ClassSheetForm(request, start, initial={"name": name})

    def save() -> str:
        sheets.save_class_sheet(viewer, sheets.NamedSheet(name=form.cleaned_data["name"], sheet=form.sheet()))
        return back

    return saving_page(
        request,
        form,
        "bridge/sheet.html",
        save,
        heading=name or "New sheet",
        about="Combat sheets",
        back=back,
    )


@require_POST
@campaign_view(Role.GM, System.BRIDGE)
def delete_class_sheet(request: HttpRequest, viewer: Viewer, sheet: int) -> HttpResponse:
    sheets.delete_class_sheet(viewer, sheet)
    return go_to(request, viewer.url("combat-sheets"))


@campaign_view(Role.GM, System.BRIDGE)
def ship_sheet(request: HttpRequest, viewer: Viewer, ship: int) -> HttpResponse:
    found, outfit, back = (
        scope.get_ship(viewer, ship),
        sheets.read_outfit(viewer, ship),
        viewer.url("ship", ship),
    )
    form = SheetForm(request, outfit.sheet)

    def save() -> str:
        sheets.save_ship_sheet(viewer, ship, form.sheet())
        return back

    systems = {crisis.id: f"{title(crisis)}: {consequence(crisis)}" for crisis in outfit.damage.crises}
    context = {"ship": found, "outfit": outfit, "systems": systems, "submit": "Save as her own sheet"}
    return saving_page(
        request,
        form,
        "bridge/ship_sheet.html",
        save,
        heading="Combat sheet",
        about=found.name,
        back=back,
        **context,
    )


class _Mending(BaseModel):
    crisis: int | None = None


@require_POST
@campaign_view(Role.GM, System.BRIDGE)
def mend(request: HttpRequest, viewer: Viewer, ship: int) -> HttpResponse:
    match request.POST.get("do"):
        case "repair":
            lines = sheets.repair(viewer, ship, parse_faces(request.POST.get("dice", "")))
            messages.info(
                request, " ".join(f"{line.text} {line.steps and f'({line.steps})'}" for line in lines)
            )
        case "clear":
            sheets.clear_damage(viewer, ship, checked(_Mending, request.POST.dict()).crisis)
        case "class":
            sheets.save_ship_sheet(viewer, ship, None)
    return go_to(request, viewer.url("combat-sheet", ship))


@campaign_view(Role.GM, System.BRIDGE)
def officer_sheet(request: HttpRequest, viewer: Viewer, officer: int) -> HttpResponse:
    found, back = scope.get_officer(viewer, officer), viewer.url("officer", officer)
    initial = {"player": found.player and found.player.username}
    form = OfficerSheetForm(request, viewer, sheets.read_traits(viewer, officer), initial=initial)

    def save() -> str:
        with locked(viewer.campaign):
            sheets.save_traits(viewer, officer, form.traits())
            officers.edit_officer(viewer, officer, officers.OfficerDetails(player=form.chosen_player))
        return back

    return saving_page(
        request, form, "bridge/traits.html", save, heading="Bridge traits", about=str(found), back=back
    )
