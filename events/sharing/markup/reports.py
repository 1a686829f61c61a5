"""A battle report, and a digest of a turn or of a range of dates, as documents."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Self

from django.db.models import QuerySet
from pydantic import BaseModel, Field, model_validator

from campaigns.api.schema import Day, Id
from campaigns.wording import day, number, plural
from events.battles.report import Combatant, Force, battle_report
from events.sharing import telling
from events.sharing.audience import Audience
from events.sharing.markup import document as doc
from events.sharing.markup import parts
from rulebook.starfleet.standing import Status
from ships import scope
from ships.accounts import Account, accounts
from ships.models import Entry, Record, State


class Period(BaseModel):
    record: Id | None = Field(None, description="A turn, or any other record, in place of the dates.")
    since: Day | None = Field(None, description="Defaults to 1 January of `until`'s year.")
    until: Day | None = Field(None, description="Defaults to the campaign's date.")

    @model_validator(mode="after")
    def _runs_forwards(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError("the first date is after the last")
        return self

    def days(self, today: datetime.date) -> tuple[datetime.date, datetime.date]:
        until = self.until or max(today, self.since or today)
        return self.since or until.replace(month=1, day=1), until


def battle(audience: Audience, record: int) -> doc.Document:
    report = battle_report(audience.viewer, record)
    blocks = [*_opening(audience, report.record), doc.Paragraph(_toll(report.total))]
    for side in report.sides:
        several = len(report.sides) > 1
        columns = ["Ship", "Outcome", "Casualties", "Crew", "Command"]
        table = doc.Table(columns, list(map(_combatant, side.ships)), figures=3)
        heading = audience.text(side.name) or ("Other ships" if several else "Order of battle")
        blocks += parts.section(heading, [doc.Paragraph(_toll(side)), table] if several else [table])
    return doc.Document(audience.text(str(report.record)), blocks)


def digest(audience: Audience, period: Period) -> doc.Document:
    viewer = audience.viewer
    if period.record:
        record = scope.get_current_record(viewer, period.record)
        blocks = [*_opening(audience, record), *_chronicle(audience, record.entries.all(), record)]
        return doc.Document(audience.text(telling.record_title(record)), blocks)
    since, until = period.days(viewer.campaign.date)
    entries = Entry.objects.filter(
        record__campaign=viewer.campaign, state=State.LIVE, date__range=(since, until)
    )
    blocks = _chronicle(audience, entries) or [doc.Paragraph("Nothing was recorded between these dates.")]
    return doc.Document(f"{viewer.campaign.name}: {day(since)} to {day(until)}", blocks)


def _opening(audience: Audience, record: Record) -> Iterator[doc.Block]:
    yield doc.Paragraph(audience.text(telling.record_details(record)))
    if record.state == State.VOIDED:
        yield doc.Paragraph(doc.Styled("strong", "This record is voided, so nothing below counts."))
    yield from parts.story(audience, record.story, record.link, under=1)


def _toll(force: Force) -> str:
    casualties = plural(force.casualties, "casualty", "casualties")
    return f"{plural(len(force.ships), 'ship')} engaged, {number(len(force.lost))} lost, {casualties}."


def _combatant(each: Combatant) -> list[str]:
    outcome = ["Lost" if each.lost else "Survived"]
    outcome += [f"{each.fallen} {each.fate}"] * bool(each.fate)
    outcome += [f"{each.successor} is acting captain"] * bool(each.successor)
    return [
        parts.ship_name(each.ship),
        "; ".join(outcome),
        number(each.casualties),
        *parts.skills(each.account),
    ]


def _chronicle(audience: Audience, entries: QuerySet[Entry], record: Record | None = None) -> list[doc.Block]:
    """A summary, a table and the stories, of one record or of many."""
    seen = entries.filter(scope.on_visible_ships(audience.viewer))
    parts.check_size(seen[: parts.MOST_ROWS + 1].count(), "Choose a shorter range of dates.")
    seen = seen.select_related("ship", "record").defer("record__story", "ship__story", "ship__notes")
    told = accounts(seen.order_by(*Entry.ORDER))
    if not told:
        return []
    tell = telling.happening if record else telling.headline
    rows = [
        [
            day(each.entry.date),
            parts.ship_name(each.entry.ship),
            audience.text(tell(each)),
            *parts.skills(each),
        ]
        for each in told
    ]
    return [
        *parts.section("In brief", [_summary(told)]),
        *parts.section("What happened", [doc.Table(["Date", "Ship", "Entry", "Crew", "Command"], rows, 2)]),
        *parts.stories_of(audience, told, but=record),
    ]


def _summary(told: Sequence[Account]) -> doc.Bullets:
    outcomes = [each.outcome for each in told if each.outcome]
    casualties = sum(each.facts.casualties for each in told)
    return parts.facts(
        [
            ("Ships", number(len({each.entry.ship_id for each in told}))),
            ("Events and Tests", outcomes and f"{outcomes.count('passed')} of {len(outcomes)} passed"),
            ("Casualties", casualties and number(casualties)),
            ("Lost", ", ".join(each.entry.ship.name for each in told if each.facts.status is Status.LOST)),
        ]
    )
