"""Moving the campaign's date."""

from dateutil.relativedelta import relativedelta
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from campaigns import limits
from campaigns.access import Viewer
from campaigns.fields import DayField
from campaigns.forms import ServiceForm
from campaigns.models import Role
from campaigns.web import campaign_view, is_fragment
from campaigns.wording import day
from ships.ledger.calendar import move_calendar

STEPS = {"day": relativedelta(days=1), "month": relativedelta(months=1), "year": relativedelta(years=1)}


class CalendarForm(ServiceForm):
    date = DayField(label="Move to")


@campaign_view(Role.GM)
def calendar(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    today = viewer.campaign.date
    form = CalendarForm(request, initial={"date": today})
    back = request.GET.get("next") or request.headers.get("HX-Current-URL", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host()):
        back = viewer.url("dashboard")
    if form.is_valid():
        with form.refusals():
            move_calendar(viewer, form.cleaned_data["date"])
            messages.success(request, f"It is now {day(form.cleaned_data['date'])}.")
            return redirect(back)
    # Each button sends the date itself, so that a double click moves the calendar once.
    steps = {name: today + step for name, step in STEPS.items() if today + step <= limits.LAST_DAY}
    template = "ships/_calendar.html" if is_fragment(request) else "ships/calendar.html"
    return render(request, template, {"form": form, "steps": steps, "back": back}, status=form.http_status)
