from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from pydantic import ValidationError

from campaigns.access import Viewer
from campaigns.garbage import sparing_collector
from campaigns.models import Campaign, Faction
from campaigns.web import explain_invalid
from campaigns.wording import day, plural
from rulebook.refusal import Refusal
from ships.importing import job, limits, services
from ships.importing.columns import FIELDS
from ships.importing.dates import read_date
from ships.importing.models import Stage
from ships.importing.options import Mending, Options
from ships.importing.plan import Plan, Step, load_grid
from ships.importing.text import ENCODINGS, SEPARATORS

ANSWERS = {"columns": "--column HEADER=name", "date_order": "--date-order", "computed": "--computed DATE"}


class Command(BaseCommand):
    help = "Import ships from a CSV, TSV or XLSX file: every row or none, as one record."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug", help="the campaign")
        add("file", type=Path)
        add("--dry-run", action="store_true", help="list what each row would do, and import nothing")
        add("--skip-problems", action="store_true", help="leave out the rows that have a problem")
        add(
            "--column",
            action="append",
            default=[],
            metavar="HEADER=FIELD",
            help=f"read a column, by header or number, as nothing or as one of: {', '.join(FIELDS)}",
        )
        add("--computed", metavar="DATE", help="when skills were last computed, for rows that do not say")
        add("--date-order", choices=["day", "month"], help="which comes first in 03/04/2371")
        add("--commissioned", metavar="DATE", help="default: the campaign's date")
        for name in ("complement", "captain", "rank"):
            add(f"--{name}", help=f"default: {Options().model_dump()[name]}")
        add("--faction", metavar="NAME", help="default: Starfleet")
        add("--shakedown", action="store_true", help="give a shakedown to ships whose skills are rolled")
        add("--registry-prefix", help="put before a registry that is a bare number")
        add("--keep-underscores", dest="underscores", action="store_false")
        add("--own-ids", action="store_true", help="trust the ids of a file that has no campaign key")
        add("--sheet", metavar="NAME")
        add("--header-row", type=int, metavar="N", help="0 if there is no header")
        add("--encoding", choices=ENCODINGS)
        add("--separator", choices=SEPARATORS)

    @sparing_collector()
    def handle(self, *args: Any, slug: str, file: Path, **given: Any) -> None:
        campaign = Campaign.objects.filter(slug=slug).first()
        if campaign is None:
            raise CommandError(f"There is no campaign “{slug}”.")
        viewer = Viewer.console(campaign)
        try:
            with Path(file).open("rb") as opened:
                data = opened.read(limits.FILE + 1)
            upload = services.upload_file(viewer, Path(file).name, data, _options(given))
            try:
                self._import(viewer, upload, given)
            finally:
                services.uploads(viewer).filter(pk=upload, record=None).delete()
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except ValidationError as error:
            raise CommandError(explain_invalid(error)) from error
        except Refusal as refusal:
            raise CommandError(f"{job.NOTHING_POSTED} {refusal}") from refusal

    def _import(self, viewer: Viewer, upload: int, given: dict[str, Any]) -> None:
        if given["column"]:
            _remap(viewer, upload, given["column"])
        stamp = job.stamp_of(viewer.campaign)
        plan = services.preview(viewer, upload)
        self._report(plan, every_row=given["dry_run"])
        if plan.questions:
            raise Refusal(" ".join(f"{text} Use {ANSWERS[name]}." for name, text in plan.questions.items()))
        if problems := [step.row.number for step in plan.showing("problem")]:
            if not given["skip_problems"]:
                raise Refusal(
                    f"Mend the {plural(len(problems), 'row')} with a problem, or use --skip-problems."
                )
            services.mend_rows(viewer, upload, Mending(skip=problems))
            plan = services.preview(viewer, upload)
        tally = plan.tally
        counts = (
            f"{plural(tally.new, 'new ship')}, {tally.changed:,} changed, {tally.unchanged:,} unchanged, "
            f"{tally.skipped:,} skipped"
        )
        if given["dry_run"]:
            self.stdout.write(f"Dry run: {counts}.")
            return
        services.accept(plan)
        job.run(upload, (stamp, plan))
        done = services.get_upload(viewer, upload)
        if done.stage != Stage.DONE:
            raise CommandError(done.error)
        self.stdout.write(
            f"Imported as record {done.record_id}: {counts}."
            if done.record_id
            else f"Nothing to do: {counts}."
        )

    def _report(self, plan: Plan, *, every_row: bool) -> None:
        pairs = zip(plan.table.header, plan.table.columns, strict=True)
        if ignored := [
            header or f"column {place}" for place, (header, name) in enumerate(pairs, 1) if not name
        ]:
            self.stdout.write(_printable(f"Ignored columns: {', '.join(ignored)}"))
        if plan.table.date_order and not plan.options.date_order:
            self.stdout.write(
                f"Dates are read with the {plan.table.date_order} first, as some in the file must be."
            )
        if plan.grid.encoding.startswith("cp") and not plan.options.encoding:
            self.stdout.write(
                f"The text is read as {plan.grid.encoding}. If names look wrong, use --encoding."
            )
        if plan.grid.sheets[1:]:
            self.stdout.write(_printable(f"Reading the sheet “{plan.grid.sheet}”. For another, use --sheet."))
        for step in plan.steps:
            row = step.row
            if every_row or row.problems or row.notes or step.verdict == "changed":
                label = " ".join(filter(None, (row.values.get("name"), row.values.get("registry"))))
                stream = self.stderr if row.problems else self.stdout
                stream.write(_printable(f"Row {row.number}, {label or 'no name'}: {_told(step)}"))


def _options(given: dict[str, Any]) -> Options:
    values = {name: given[name] for name in Options.model_fields if given.get(name) is not None}
    for name in values.keys() & {"computed", "commissioned"}:
        try:
            values[name] = read_date(str(values[name]), given["date_order"])
        except Refusal as refusal:
            raise Refusal(f"--{name} {values[name]} {refusal}") from refusal
    if "faction" in values:
        if (faction := Faction.objects.filter(name__iexact=values["faction"]).first()) is None:
            raise Refusal(f"There is no faction “{values['faction']}”.")
        values["faction"] = faction.pk
    return Options.model_validate(values)


def _remap(viewer: Viewer, upload_id: int, pairs: list[str]) -> None:
    upload = services.get_upload(viewer, upload_id)
    header, _ = load_grid(upload).split(upload.options["header_row"])
    places = {str(place + 1): place for place in range(len(header))}
    places |= {text.casefold(): place for place, text in enumerate(header) if text}
    asked = {}
    for pair in pairs:
        column, _, name = pair.rpartition("=")
        if column.casefold() not in places:
            raise Refusal(f"--column {pair}: the file has no column “{column}”.")
        asked[places[column.casefold()]] = name
    guessed = ["" if name in asked.values() else name for name in upload.options["columns"]]
    columns = [asked.get(place, name) for place, name in enumerate(guessed)]
    services.set_options(viewer, upload_id, Options(columns=columns))


def _told(step: Step) -> str:
    row, ship = step.row, step.arrival
    if row.problems:
        return " ".join(row.problems.values())
    parts: list[str] = [step.verdict]
    if step.revision:
        parts += [
            f"{each.label} {each.before[:40]} → {each.after[:40]}" for each in step.revision.differences
        ]
    if ship and not row.asks:
        parts += [ship.status, f"complement {ship.complement:,}"]
        parts += [f"commissioned {day(ship.commissioned)}"] if ship.commissioned else []
        parts += [f"{ship.rank.short} {ship.commander}"] if ship.commander else []
        if ship.computed:
            crew, command = ship.crew_skill or "rolled", ship.command_skill or "rolled"
            parts.append(f"Crew {crew} and Command {command} on {day(ship.computed)}")
        parts.append(f"{plural(ship.januaries, 'January gain')} due")
    return " ".join([f"{', '.join(parts)}.", *row.notes])


def _printable(text: str) -> str:
    """A cell must not be able to drive the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
