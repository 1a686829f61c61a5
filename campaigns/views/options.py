"""A campaign's settings, and its GMs' notes."""

from itertools import zip_longest
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import limits
from campaigns.access import Viewer
from campaigns.fields import NumberField, StoryField
from campaigns.forms import ServiceForm
from campaigns.links import absolute
from campaigns.models import ActingMethod, Campaign, Role, System
from campaigns.options import LARGEST_PERCENT, CampaignOptions, save_notes, set_options
from campaigns.tokens import digest
from campaigns.web import campaign_view
from rulebook.starfleet.skills import HIGHEST, HOUSE_PENALTIES

SPARE_ROWS = 2


class OptionsForm(ServiceForm):
    name = forms.CharField(max_length=limits.NAME)
    published = forms.BooleanField(label="Publish a read-only view", required=False)
    systems = forms.MultipleChoiceField(
        label="Game systems, beside Starfleet Command",
        choices=System.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="Switching one off hides its pages and keeps its games.",
    )
    acting_method = forms.ChoiceField(
        label="An acting captain's skill, by default", choices=ActingMethod.choices, widget=forms.RadioSelect
    )
    carry_skill = forms.BooleanField(
        label="A captain who transfers keeps their Command skill, by default", required=False
    )

    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        super().__init__(request, initial=model_to_dict(campaign))
        typed = zip_longest(request.POST.getlist("percent"), request.POST.getlist("penalty"), fillvalue="")
        self.rows = [row for row in typed if "".join(row).strip()] if self.is_bound else campaign.penalties

    @property
    def shown_rows(self) -> list[Any]:
        return [
            *self.rows[:LARGEST_PERCENT],
            *[("", "")] * max(SPARE_ROWS, len(HOUSE_PENALTIES) - len(self.rows)),
        ]

    def clean(self) -> dict[str, Any]:
        try:
            # A penalty is subtracted whether or not it is typed with its minus sign.
            penalties = [
                {
                    "percent": NumberField(1, LARGEST_PERCENT).clean(percent.strip().removesuffix("%")),
                    "penalty": NumberField(0, HIGHEST).clean(penalty.strip().lstrip("-−")),
                }
                for percent, penalty in self.rows
            ]
        except forms.ValidationError as error:
            raise forms.ValidationError(
                f"Each row of the Crew Penalty table needs a whole percentage from 1 to {LARGEST_PERCENT}, "
                f"and a penalty from 0 to {HIGHEST}."
            ) from error
        return self.cleaned_data | {"penalties": penalties}


class NotesForm(ServiceForm):
    notes = StoryField(widget=forms.Textarea({"rows": 18}))


@campaign_view(Role.GM)
def options(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = OptionsForm(request, viewer.campaign)
    if form.is_valid():
        with form.refusals():
            set_options(viewer, CampaignOptions(**form.cleaned_data))
            messages.success(request, "The settings are saved.")
            return redirect(viewer.url("settings"))
    context = {"form": form, "usual": HOUSE_PENALTIES, "address": absolute(request, viewer.url("dashboard"))}
    return render(request, "campaigns/settings.html", context, status=form.http_status)


@campaign_view(Role.GM)
def notes(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = NotesForm(request, initial={"notes": viewer.campaign.notes})
    seen = request.POST.get("seen", "")
    if form.is_valid():
        with form.refusals():
            save_notes(viewer, form.cleaned_data["notes"], seen)
            messages.success(request, "The notes are saved.")
            return redirect(viewer.url("notes"))
    context = {"form": form, "seen": seen if form.errors else digest(viewer.campaign.notes)}
    return render(request, "campaigns/notes.html", context, status=form.http_status)
