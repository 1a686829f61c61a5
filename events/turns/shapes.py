"""What the API returns about turns."""

import datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from events.turns.judging import Verdict
from events.turns.publishing import Proof
from rulebook.starfleet.targets import Level
from ships.api.shapes import EntryOut

Chance = Annotated[float, BeforeValidator(float), Field(description="From 0 to 1.")]


class Attributes(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class TurnOut(Attributes):
    id: int
    title: str
    date: datetime.date
    record: int | None = Field(
        description="Null for a draft. Read a published turn's entries from this record."
    )
    rows: int
    rolled: int
    handed: int = Field(description="Rows that wait for a player.")


class TurnDetail(TurnOut):
    story: str
    link: str


class TurnRowOut(BaseModel):
    number: int
    ship: int
    title: str
    date: datetime.date
    level: Level
    icon: int
    modifier: int
    story: str
    inputs: dict[str, Any] = Field(description="The Event's fields, its aftermath included.")
    drawn: bool
    handed: bool
    aside: bool
    dice: list[int]
    rolled_by: str
    target: int | None
    chance: Chance | None
    roll: int | None
    success: bool | None
    entry: EntryOut | None = Field(description="What publishing would record, once the row is rolled.")
    fault: str = Field(description="Why the row cannot be rolled or published, if it cannot.")
    change: str = Field(description="How its target has moved since it was rolled or edited, if it has.")

    @classmethod
    def of(cls, verdict: Verdict) -> "TurnRowOut":
        row, entry = verdict.row, _entry(verdict)
        own = ("number", "title", "story", "inputs", "drawn", "handed", "aside", "rolled_by", "roll")
        return cls(
            **{name: getattr(row, name) for name in own},
            **{name: getattr(verdict, name) for name in ("target", "chance", "fault", "change")},
            **verdict.order.model_dump(include={"ship", "level", "icon", "modifier"}),
            date=row.day,
            dice=list(verdict.faces),
            success=entry.success if entry else None,
            entry=entry,
        )


class Remark(BaseModel):
    row: int
    ship: int
    detail: str


class ProofOut(BaseModel):
    seal: str = Field(description="Send it as `previewed`, to publish exactly this.")
    entries: list[EntryOut]
    obstacles: list[Remark] = Field(description="The rows that stop it from being published.")
    changes: list[Remark]
    doubts: list[EntryOut] = Field(description="Recorded Tests whose outcome would now differ.")
    last_day: datetime.date

    @classmethod
    def of(cls, proof: Proof) -> "ProofOut":
        return cls(
            seal=proof.seal,
            entries=[entry for each in proof.judgement.verdicts if (entry := _entry(each))],
            obstacles=[_remark(each, cause) for each, cause in proof.obstacles],
            changes=[_remark(each, each.change) for each in proof.changed],
            doubts=[EntryOut.of(account) for account in proof.judgement.doubts],
            last_day=proof.last_day,
        )


class HandedRollOut(Attributes):
    id: int
    ship: int
    ship_name: str
    title: str
    date: datetime.date
    level: Level
    icon: int
    modifier: int
    target: int | None = Field(description="Null while it cannot be rolled.")
    chance: Chance | None
    dice: list[int]
    roll: int | None
    success: bool | None
    rolled_by: str


class Counted(BaseModel):
    rows: int = Field(description="How many rows were affected.")


def _entry(verdict: Verdict) -> EntryOut | None:
    return EntryOut.of(verdict.account).model_copy(update={"record": None}) if verdict.account else None


def _remark(verdict: Verdict, detail: str) -> Remark:
    return Remark(row=verdict.row.number, ship=verdict.row.ship_id, detail=detail)
