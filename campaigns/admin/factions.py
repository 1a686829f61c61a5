from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns import factions, limits
from campaigns.admin.base import GuardedAdmin, as_form_error
from campaigns.models import CommandEra, CrewEra, Faction
from campaigns.wording import plural


class TableFormSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    @classmethod
    def get_deletion_widget(cls) -> Any:
        return forms.CheckboxInput({"aria-label": "Delete this era"})

    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        kept = [form.instance for form in self.forms if form.cleaned_data and not form.cleaned_data["DELETE"]]
        # Rows that the form leaves out, such as those that another admin has just added, would stay too.
        unseen = self.get_queryset().exclude(pk__in=[form.instance.pk for form in self.initial_forms])
        with as_form_error():
            factions.check_table(self.instance, [*kept, *unseen])


class TableInline(admin.TabularInline):  # type: ignore[type-arg]
    formset = TableFormSet
    extra = 0
    max_num = limits.ERAS

    def get_formset(self, request: HttpRequest, obj: Any = None, **options: Any) -> Any:
        return super().get_formset(request, obj, validate_max=True, **options)

    def formfield_for_dbfield(self, db_field: Any, request: Any, **options: Any) -> Any:
        attrs = {"aria-label": db_field.verbose_name}
        if db_field.name in self.model.ROLLS:
            options["widget"] = forms.TextInput(attrs | {"size": 8, "placeholder": "50 + 1d30"})
        elif db_field.name in ("name", "start", "end"):
            options["widget"] = forms.TextInput(attrs | {"size": 26 if db_field.name == "name" else 4})
        return super().formfield_for_dbfield(db_field, request, **options)


class CrewInline(TableInline):
    model = CrewEra
    verbose_name, verbose_name_plural = "era", "Crew skill"


class CommandInline(TableInline):
    model = CommandEra
    verbose_name, verbose_name_plural = "era", "Command skill"


class FactionForm(forms.ModelForm):  # type: ignore[type-arg]
    copy_tables_from = forms.ModelChoiceField(
        Faction.objects.all(), required=False, help_text="On saving, this replaces both tables below."
    )


class FactionAdmin(GuardedAdmin):
    form = FactionForm
    inlines = [CrewInline, CommandInline]
    list_display = ["name", "crew_table", "command_table"]
    search_fields = ["name"]
    fieldsets = [
        (
            None,
            {
                "fields": ["name", "copy_tables_from"],
                "description": "Write each roll like 50 + 1d30. Each era ends in the year that the next one "
                "starts. Leave the first era's start and the last era's end empty. A faction with no rows "
                "in a table uses Starfleet's. Editing a table changes nothing that is already recorded.",
            },
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Faction]:
        return factions.with_tables()

    def crew_table(self, faction: Faction) -> str:
        return _source(faction.crew_eras.all())

    def command_table(self, faction: Faction) -> str:
        return _source(faction.command_eras.all())

    def check_deletable(self, request: HttpRequest, row: Faction) -> None:
        factions.check_unused(row)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if source := form.cleaned_data["copy_tables_from"]:
            factions.copy_tables(source, form.instance)


def _source(eras: QuerySet[Any]) -> str:
    return plural(len(eras), "era") if eras else "Uses Starfleet's"
