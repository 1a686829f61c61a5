from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns import limits as sizes
from campaigns.fields import DayField, NumberField
from campaigns.forms import ServiceForm
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.skills import LARGEST_COMPLEMENT
from ships.forms.appointee import rank_field
from ships.forms.fleet import text_field
from ships.forms.service import faction_field
from ships.importing import limits
from ships.importing.columns import FIELDS, JOINED
from ships.importing.grid import Grid
from ships.importing.options import READING, Mending, Options
from ships.importing.rows import Row
from ships.importing.services import PASTED
from ships.importing.text import ENCODINGS, SEPARATORS


def _choice(label: str, choices: list[tuple[str, str]], blank: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", blank), *choices], required=False)


class UploadForm(ServiceForm):
    file = forms.FileField(
        label="A CSV, TSV or XLSX file",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.tab,.txt,.xlsx,.xlsm", "data-largest": limits.FILE}),
    )
    cells = forms.CharField(
        label="Or paste cells from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "wrap": "off", "placeholder": "Name, Registry, Commissioned"}),
    )

    def __init__(self, request: HttpRequest) -> None:
        # The page's script sends pasted cells as a file, since a form's fields have a far lower limit.
        pasted = request.FILES.get("cells")
        super().__init__(request, files=request.FILES or None)
        if pasted:
            self.data = {"cells": pasted.read(limits.FILE + 1).decode(errors="replace")}

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"] is not None) == bool(
            self.cleaned_data["cells"].strip()
        ):
            raise forms.ValidationError("Either choose a file or paste cells.")

    def source(self) -> tuple[str, bytes]:
        if (file := self.cleaned_data["file"]) is not None:
            return file.name, file.read(limits.FILE + 1)
        return PASTED, self.cleaned_data["cells"].encode("utf-8-sig", errors="replace")


class ReadingForm(ServiceForm):
    """How the file is cut into cells."""

    encoding = _choice("Encoding", list(ENCODINGS.items()), "Detect it")
    separator = _choice("Separator", [(name, name.title()) for name in SEPARATORS], "Detect it")
    header_row = NumberField(0, 10**8, required=False, help_text="0 if there is no header.")

    def __init__(self, request: HttpRequest, options: Options, grid: Grid, **more: Any) -> None:
        super().__init__(request, initial=options.model_dump(), **more)
        if grid.sheets:
            del self.fields["encoding"], self.fields["separator"]
            self.fields["sheet"] = forms.ChoiceField(choices=[(name, name) for name in grid.sheets])
            self.initial["sheet"] = grid.sheet

    def options(self) -> Options:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        return Options.model_validate(
            {name: value or None if name in READING else value for name, value in changed.items()}
        )


class OptionsForm(ServiceForm):
    """The columns' meanings, and the defaults."""

    DEFAULTS = ("commissioned", "complement", "captain", "rank", "faction", "shakedown")

    computed = DayField(
        label="Skills last computed",
        required=False,
        help_text="For rows with skills but no such date. January gains after it are still due.",
    )
    date_order = _choice("03/04/2371 means", [("day", "3 April"), ("month", "March 4")], "Ask if it matters")
    commissioned = DayField(required=False, help_text="Empty for the campaign's date.")
    complement = NumberField(1, LARGEST_COMPLEMENT, help_text="Unless her class has one.")
    captain = text_field("Captain", required=True)
    rank = rank_field(Rank.CAPT)
    shakedown = forms.BooleanField(label="Give rolled ships their shakedown (+1 / +1)", required=False)
    registry_prefix = text_field("Before a registry that is a bare number")
    underscores = forms.BooleanField(label="Read New_Haven as New Haven", required=False)
    own_ids = forms.BooleanField(label="The Id column holds this campaign's ids", required=False)

    def __init__(self, request: HttpRequest, options: Options, **more: Any) -> None:
        initial = {name: value for name, value in options.model_dump().items() if value is not None}
        super().__init__(request, initial=initial, **more)
        self.fields["faction"] = faction_field()
        self.fields["faction"].required = False
        self.columns = [f"column{place}" for place in range(len(options.columns or ()))]
        choices = [(name, field.label) for name, field in FIELDS.items()]
        for name, meaning in zip(self.columns, options.columns or (), strict=True):
            self.fields[name], self.initial[name] = _choice("Column", choices, "Ignore"), meaning

    def options(self) -> Options:
        values = dict(self.cleaned_data)
        columns = [values.pop(name) for name in self.columns]
        optional = {name: values[name] or None for name in ("date_order", "faction")}
        return Options.model_validate(
            values | optional | {"columns": columns, "rank": values["rank"] or Rank.CAPT}
        )


class RowForm(ServiceForm):
    """Every field of one row, as text."""

    def __init__(self, request: HttpRequest, row: Row) -> None:
        super().__init__(request, initial=row.texts)
        self.row = row
        for name, field in FIELDS.items():
            widget = forms.Textarea({"rows": 3}) if name in JOINED else None
            self.fields[name] = forms.CharField(
                label=field.label, required=False, max_length=sizes.STORY, widget=widget
            )
        self.FOLDED = [name for name in FIELDS if name not in (*row.texts, *row.problems, "name")]

    def mending(self) -> Mending:
        typed = {name: self.cleaned_data[name] for name in self.changed_data}
        return Mending(mend={self.row.number: typed}, keep=[self.row.number])


def read_mending(request: HttpRequest) -> Mending:
    """From the preview's table, where the box for row 9's name is called `mend-9-name`."""
    mend: dict[str, dict[str, Any]] = {}
    for box in request.POST:
        kind, _, rest = box.partition("-")
        number, _, name = rest.partition("-")
        if kind == "mend" and request.POST[box] != request.POST.get(f"was-{rest}"):
            mend.setdefault(number, {})[name] = request.POST[box]
    pressed = {name: request.POST.getlist(name) for name in ("skip", "keep")}
    return Mending.model_validate({"mend": mend, "skip_problems": "skip_problems" in request.POST, **pressed})
