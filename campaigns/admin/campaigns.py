from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from campaigns.admin.base import ReadOnlyAdmin
from campaigns.members import appoint_gm
from campaigns.models import Campaign, Role, User


class AppointmentForm(forms.ModelForm):  # type: ignore[type-arg]
    new_game_master = forms.ModelChoiceField(
        User.objects.filter(is_active=True).order_by("username_key"),
        required=False,
        help_text="For a campaign whose game masters have gone. They will see everything in it.",
    )


class CampaignAdmin(ReadOnlyAdmin):
    """All that an admin can do to a campaign is give it another GM."""

    form = AppointmentForm
    list_display = ["name", "slug", "date", "published"]
    search_fields = ["name", "slug"]
    readonly_fields = ["name", "slug", "date", "published", "game_masters"]
    fields = [*readonly_fields, "new_game_master"]

    @admin.display
    def game_masters(self, campaign: Campaign) -> str:
        gms = campaign.memberships.filter(role=Role.GM).order_by("user__username_key")
        return ", ".join(gms.values_list("user__username", flat=True))

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        if user := form.cleaned_data["new_game_master"]:
            appoint_gm(obj, user)
