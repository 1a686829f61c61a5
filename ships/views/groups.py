"""The pages for task forces and ship classes: a list, beside a form that adds to it or edits one."""

from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.paging import paged
from campaigns.web import campaign_view
from ships import groups, scope
from ships.forms.groups import ShipClassForm, TaskForceForm
from ships.models import ShipClass, TaskForce

PAGE = 100
EDITORS: dict[str, tuple[Any, type[TaskForceForm], type[groups.TaskForceIn | groups.ShipClassIn]]] = {
    "task-forces": (TaskForce, TaskForceForm, groups.TaskForceIn),
    "ship-classes": (ShipClass, ShipClassForm, groups.ShipClassIn),
}


@campaign_view()
def task_forces(request: HttpRequest, viewer: Viewer, group: int | None = None) -> HttpResponse:
    return _page(request, viewer, "task-forces", group, scope.visible_task_forces(viewer), "task_force")


@campaign_view()
def ship_classes(request: HttpRequest, viewer: Viewer, group: int | None = None) -> HttpResponse:
    return _page(request, viewer, "ship-classes", group, groups.visible_classes(viewer), "ship_class")


def _page(
    request: HttpRequest, viewer: Viewer, name: str, group: int | None, rows: Any, column: str
) -> HttpResponse:
    model, form_class, values = EDITORS[name]
    if group is not None or request.method == "POST":
        viewer.require(Role.GM)
    if group is not None and request.POST.get("action") == "delete":
        groups.delete(viewer, model, group)
        messages.success(request, "Deleted. Its ships stay in the fleet.")
        return redirect(viewer.url(name))
    editing = None if group is None else groups.get(viewer, model, group)
    form = form_class(request, initial=model_to_dict(editing) if editing else {})
    if form.is_valid():
        with form.refusals():
            groups.save(viewer, model, values(**form.cleaned_data), group)
            messages.success(request, f"{form.cleaned_data['name']} is saved.")
            return redirect(viewer.url(name))
    context = {"page": paged(request, rows, PAGE), "sizes": groups.sizes(viewer, column)}
    context |= {"form": form, "editing": editing, "home": viewer.url(name)}
    return render(request, f"ships/{name.replace('-', '_')}.html", context, status=form.http_status)
