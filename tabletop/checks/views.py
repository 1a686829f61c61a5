from types import ModuleType
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.forms import read_query
from campaigns.models import Role, System
from campaigns.paging import paged
from campaigns.web import campaign_view, go_to, is_fragment
from ships.careers import OfficerFilter, duties
from tabletop.checks import scope
from tabletop.checks.characters import AnyCharacter
from tabletop.checks.fasa import forms as fasa_forms
from tabletop.checks.forms import RulesForm, SheetForm, TaskForm, UndoEditForm
from tabletop.checks.kinds import cases, switched_on
from tabletop.checks.models import SYSTEMS
from tabletop.checks.starflight import forms as starflight_forms
from tabletop.steps import undoable, up_to_date

Kind = type[AnyCharacter]
FORMS: dict[str, ModuleType] = {System.STARFLIGHT: starflight_forms, System.FASA: fasa_forms}
PAGE = 20
TASKS_ON_A_SHEET = 6


@campaign_view(None, *SYSTEMS)
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not is_fragment(request):
        context = _tasks(request, viewer, scope.version(viewer)) | _officers(request, viewer)
        return render(request, "checks/overview.html", context)
    if "since" not in request.GET:
        return render(request, "checks/_officers.html", _officers(request, viewer))
    if up_to_date(request, version := scope.version(viewer)):
        return HttpResponse(status=204)
    return render(request, "checks/_tasks.html", _tasks(request, viewer, version))


def _tasks(request: HttpRequest, viewer: Viewer, version: int) -> dict[str, Any]:
    wanted = read_query(request, scope.TaskFilter)
    filtered = bool(wanted.officer or wanted.show)
    page = paged(request, scope.listed_tasks(viewer, wanted) if filtered else scope.every_task(viewer), PAGE)
    return {"page": page, "cases": cases(viewer, page.rows), "version": version, "filtered": filtered}


def _officers(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    name = read_query(request, OfficerFilter).q
    officers = scope.listed_officers(viewer, name) if name else scope.officers_with_sheets(viewer)
    found = list(officers[: PAGE + 1])
    listed = duties(viewer, found[:PAGE]) if found else []
    return {"q": name, "duties": listed, "more": len(found) > PAGE, "kinds": switched_on(viewer)}


@campaign_view(Role.GM, *SYSTEMS)
def rules(request: HttpRequest, viewer: Viewer, kind: Kind) -> HttpResponse:
    form: RulesForm = FORMS[kind.SYSTEM].RulesForm(request, kind)
    heading = f"{kind.NAME} house rules"
    return form.page(viewer.url("checks"), form.TEMPLATE, about="Officer checks", heading=heading)


@campaign_view(None, *SYSTEMS)
def sheet(request: HttpRequest, viewer: Viewer, kind: Kind, officer: int) -> HttpResponse:
    form = UndoEditForm(request, kind, officer)
    if form.submit() is not None:
        if not is_fragment(request):
            return go_to(request, request.path)
        form = UndoEditForm(request, kind, officer, data=None)
    character = kind.of(viewer, officer)
    row = character.row
    if up_to_date(request, row.version):
        return HttpResponse(status=204)
    context = {
        "form": form,
        "character": character,
        "cases": character.cases(TASKS_ON_A_SHEET + 1),
        "most_cases": TASKS_ON_A_SHEET,
        "page": paged(request, character.log, PAGE),
        "undoable": undoable(row) if viewer.is_gm and row.pk else None,
    }
    template = "checks/_sheet.html" if is_fragment(request) else "checks/sheet.html"
    return render(request, template, context, status=form.http_status)


@campaign_view(Role.GM, *SYSTEMS)
def edit_sheet(request: HttpRequest, viewer: Viewer, kind: Kind, officer: int) -> HttpResponse:
    character = kind.of(viewer, officer)
    form: SheetForm = FORMS[kind.SYSTEM].SheetForm(request, character)
    heading = f"Edit the {kind.NAME} sheet"
    return form.page(character.url(), form.TEMPLATE, about=str(character.officer), heading=heading)


@campaign_view(Role.GM, *SYSTEMS)
def set_task(request: HttpRequest, viewer: Viewer, kind: Kind, officer: int) -> HttpResponse:
    character = kind.of(viewer, officer)
    return _task_form(request, FORMS[kind.SYSTEM].TaskForm(request, character), character.url())


@campaign_view(Role.GM, *SYSTEMS)
def change_task(request: HttpRequest, viewer: Viewer, kind: Kind, task: int) -> HttpResponse:
    case = kind.case(viewer, task)
    return _task_form(request, FORMS[kind.SYSTEM].TaskForm(request, case.character, case), case.url())


def _task_form(request: HttpRequest, form: TaskForm, back: str) -> HttpResponse:
    character = form.character
    if request.POST.get("action") == "preview":
        return render(
            request, "checks/_preview.html", {"character": character, "form": form, "outlook": form.preview()}
        )
    if (task := form.submit()) is not None:
        return go_to(request, character.viewer.url(f"{character.SYSTEM}-task", task))
    context = {"form": form, "character": character, "back": back}
    return render(request, "checks/set.html", context, status=form.http_status)


@campaign_view(None, *SYSTEMS)
def task(request: HttpRequest, viewer: Viewer, kind: Kind, task: int) -> HttpResponse:
    form = FORMS[kind.SYSTEM].MoveForm(request, kind, task)
    if moved := form.submit() is not None:
        if not is_fragment(request):
            return go_to(request, request.path)
        form = FORMS[kind.SYSTEM].MoveForm(request, kind, task, data=None)
    case = kind.case(viewer, task)
    if up_to_date(request, case.character.stamp):
        return HttpResponse(status=204)
    context = {
        "outlook": case.outlook,
        "form": form,
        "moved": moved,
        "case": case,
        "character": case.character,
        "page": paged(request, case.log, PAGE),
        "latest": case.log.filter(undone_by="", result__isnull=False).first(),
        "undoable": undoable(case.task) if viewer.is_gm else None,
    }
    template = "checks/_task.html" if is_fragment(request) else "checks/task.html"
    return render(request, template, context, status=form.http_status)
