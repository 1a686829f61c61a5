"""What the API returns."""

import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from rulebook.starfleet.cup import Roll
from ships.accounts import Account
from ships.ledger.preview import Forecast, Preview
from ships.models import Record, State
from ships.orders.base import RankName


class ShipOut(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    name: str
    registry: str
    ship_class: str
    ground: bool
    hidden: bool
    status: str
    faction: str
    faction_id: int
    task_force: str | None
    task_force_id: int | None
    commissioned: datetime.date | None
    crew_skill: int | None
    command_skill: int | None
    ship_skill: int | None
    crew_penalty: int
    aboard: int
    complement: int
    commander: str | None
    commander_id: int | None
    rank: RankName | None
    acting: bool
    shakedown: bool
    next_gain: int | None = Field(description="The year of the next January gain.")


class EntryOut(BaseModel):
    id: int | None = Field(description="Null for a January gain that is due but not yet recorded.")
    record: int | None
    ship: int
    date: datetime.date
    kind: str
    voided: bool
    title: str
    story: str
    summary: str
    working: list[str]
    dice: list[Roll]
    crew_skill: int | None
    command_skill: int | None
    crew_change: int
    command_change: int
    aboard: int
    complement: int
    status: str
    target: int | None
    roll: int | None
    success: bool | None
    target_now: int | None = Field(description="Set where a correction since would turn this Test's outcome.")

    @classmethod
    def of(cls, account: Account) -> "EntryOut":
        entry, test = account.entry, account.facts.test
        return cls(
            **{
                name: getattr(entry, name)
                for name in ("id", "date", "kind", "story", "aboard", "complement", "status")
            },
            **{name: getattr(account, name) for name in ("title", "crew_change", "command_change")},
            record=entry.record_id,
            ship=entry.ship_id,
            voided=entry.state != State.LIVE,
            summary=account.headline,
            working=[str(step) for step in account.steps],
            dice=list(account.rolls.values()),
            crew_skill=entry.crew,
            command_skill=entry.command,
            target=test.target.number if test else None,
            roll=test.roll if test else None,
            success=test.success if test else None,
            target_now=entry.doubt,
        )


class RecordOut(BaseModel):
    id: int
    kind: str
    state: State
    date: datetime.date | None
    title: str
    reason: str
    author: str
    created: datetime.datetime
    original: int | None = Field(description="The first version, if this is an amendment.")
    voids: int | None
    ships: int

    @classmethod
    def of(cls, record: Record, ships: int, **more: Any) -> "RecordOut":
        plain = {
            name: getattr(record, name)
            for name in ("id", "kind", "state", "date", "title", "reason", "author", "created")
        }
        return cls(**plain, original=record.original_id, voids=record.voids_id, ships=ships, **more)


class Posted(BaseModel):
    record: int


class PreviewOut(BaseModel):
    ships: list[Forecast]
    doubts: list[EntryOut] = Field(description="Recorded Tests whose outcome would now differ.")
    rewrites_history: bool
    working: list[str]

    @classmethod
    def of(cls, preview: Preview) -> "PreviewOut":
        return cls(
            ships=preview.ships,
            doubts=[EntryOut.of(account) for account in preview.doubts],
            rewrites_history=preview.rewrites_history,
            working=[str(step) for account in preview.entries for step in account.steps],
        )
