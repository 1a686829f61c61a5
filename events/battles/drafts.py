"""Writing a Fleet Battle as a draft, and posting it."""

from collections.abc import Collection
from typing import Annotated, Any

from django.db.models import Count, QuerySet
from django.http import Http404
from pydantic import BeforeValidator, Field, StringConstraints

from campaigns import limits
from campaigns.access import Viewer
from campaigns.api.schema import Id, Input, Label, Storable, Story, Title
from campaigns.models import Role
from campaigns.wording import plural
from campaigns.writing import locked, once
from events.battles.grid import read_heading, read_rows
from events.models import BattleDraft, BattleRow
from rulebook.refusal import Refusal
from ships import selection
from ships.ledger import write
from ships.ledger.posting import Posting
from ships.ledger.preview import Preview, preview
from ships.models import Kind, Record

MOST_SHIPS = 2000


def _as_typed(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return str(value) if isinstance(value, int) else value


Cell = Annotated[Label, BeforeValidator(_as_typed, json_schema_input_type=str | int | bool)]


class RowEdit(Input):
    """Cells as they would be typed. One that is left out stays as it is."""

    ship: Id
    side: Cell = ""
    destroyed: Cell = ""
    casualties: Cell = Field("", description="A count, or a percentage such as `17%`.")
    fate: Cell = Field("", description="`killed` or `incapacitated`.")
    successor: Cell = Field("", description="A name, or `nobody`. Empty for the next in line.")
    rank: Cell = Field("", description="For a successor who is new.")
    method: Cell = Field("", description="`roll`, `executive` (roll with no penalty) or `grade`.")
    dice: Cell = ""


class DraftEdit(Input):
    """Only what is given changes, so two GMs can write at once."""

    title: Title = ""
    date: Label = ""
    story: Story = ""
    link: Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.LINK), Storable] = ""
    reason: Title = Field("", description="For a draft that amends a battle, in place of a story and link.")
    ships: Annotated[list[RowEdit], Field(max_length=limits.SHIPS_AT_ONCE)] = Field(
        [], description="A ship that the draft lacks is added to it."
    )
    remove: selection.Ships = []


class BadRows(Refusal):
    def __init__(self, problems: dict[int, str]) -> None:
        (ship, first), *rest = problems.items()
        super().__init__(first + (f" {plural(len(rest), 'other row')} must be mended too." if rest else ""))
        self.context = {"ship": ship, "ships": list(problems)}


class NeedsPreview(write.NeedsPreview):
    def __init__(self) -> None:
        Refusal.__init__(self, "A back-dated or amended battle must be previewed as it now stands.")


def open_drafts(viewer: Viewer) -> QuerySet[BattleDraft]:
    """Newest first, each with its number of `ships`."""
    viewer.require(Role.GM)
    drafts = viewer.campaign.battle_drafts.filter(record=None).defer("story")
    return drafts.annotate(ships=Count("rows")).order_by("-pk")


def get_draft(viewer: Viewer, draft: int) -> BattleDraft:
    viewer.require(Role.GM)
    for found in viewer.campaign.battle_drafts.filter(pk=draft).select_related("amends"):
        return found
    raise Http404("There is no such draft. It may have been discarded.")


def start(viewer: Viewer, edits: DraftEdit, amends: Record | None = None, repeats: int | None = None) -> int:
    viewer.require(Role.GM)

    def make() -> int:
        today = str(viewer.campaign.date)
        draft = viewer.campaign.battle_drafts.create(
            author=viewer.name, date=today, amends=amends, repeats_id=repeats
        )
        return edit(viewer, draft.pk, edits).pk

    return once(viewer, make)


def edit(viewer: Viewer, draft: int, edits: DraftEdit) -> BattleDraft:
    with locked(viewer.campaign):
        found = _unposted(viewer, draft)
        heading = {
            name: text
            for name, text in edits.model_dump(include=set(found.HEADING), exclude_unset=True).items()
            if text != getattr(found, name)
        }
        if stray := heading.keys() & ({"story", "link"} if found.amends_id else {"reason"}):
            raise Refusal(f"{'An amendment' if found.amends_id else 'A new battle'} has no {min(stray)}.")
        removed, _ = found.rows.filter(ship__in=edits.remove).delete()
        gone = set(edits.remove)
        if removed < len(gone) and viewer.campaign.ships.filter(pk__in=gone).count() < len(gone):
            raise Refusal("One of those ships is not in this campaign.")
        changed = _save_rows(viewer, found, [row for row in edits.ships if row.ship not in gone])
        if heading or removed or changed:
            # A reason changes no figure, so a preview that was seen still holds.
            if found.previewed == found.revision and not (removed or changed or heading.keys() - {"reason"}):
                found.previewed += 1
            found.revision += 1
            vars(found).update(heading)
            found.save()
        if "date" in heading:
            # Each row shows, and is checked against, her figures on that day.
            found.rows.update(revision=found.revision)
        return found


def add_ships(viewer: Viewer, draft: int, ships: Collection[int], side: str = "") -> int:
    """Returns how many were new to the draft. The others keep their rows as they are."""
    with locked(viewer.campaign):
        present = set(_unposted(viewer, draft).rows.values_list("ship", flat=True))
        new = [RowEdit(ship=ship, side=side) for ship in ships if ship not in present]
        edit(viewer, draft, DraftEdit(ships=new))
        return len(new)


def discard(viewer: Viewer, draft: int) -> None:
    def delete() -> int:
        _unposted(viewer, draft).delete()
        return draft

    once(viewer, delete)


def preview_draft(viewer: Viewer, draft: int, *, move_calendar: bool = False) -> Preview:
    with locked(viewer.campaign):
        found = _unposted(viewer, draft)
        foreseen = preview(viewer, _posting(viewer, found, move_calendar))
        # An amendment leaves most ships as they were, so those that it changes come first.
        foreseen.ships.sort(key=lambda ship: ship.before == ship.after == ship.most)
        found.previewed = found.revision
        found.save(update_fields=["previewed"])
        return foreseen


def post_draft(viewer: Viewer, draft: int, *, move_calendar: bool = False) -> int:
    """All of it or nothing. Returns the record's id, as does posting it again."""

    def post() -> int:
        found = get_draft(viewer, draft)
        if found.record_id is None:
            posting = _posting(viewer, found, move_calendar)
            rewrites = posting.amends or (posting.date and posting.date < viewer.campaign.date)
            if rewrites and found.previewed != found.revision:
                raise NeedsPreview
            if posting.amends and not found.reason:
                raise Refusal("Give a reason for the amendment.")
            found.record_id = write.post(viewer, posting)
            found.save(update_fields=["record"])
            found.rows.all().delete()
        return found.record_id

    return once(viewer, post)


def _unposted(viewer: Viewer, draft: int) -> BattleDraft:
    if (found := get_draft(viewer, draft)).record_id:
        raise Refusal("That battle has been posted. Amend it from its report.")
    return found


def _save_rows(viewer: Viewer, draft: BattleDraft, edits: list[RowEdit]) -> bool:
    stored = dict(draft.rows.filter(ship__in=[row.ship for row in edits]).values_list("ship", "cells"))
    rows: dict[int, dict[str, Any]] = {}
    for row in edits:
        typed = row.model_dump(exclude={"ship"}, exclude_unset=True)
        merged = rows.get(row.ship, stored.get(row.ship, {})) | typed
        rows[row.ship] = {column: text for column, text in merged.items() if text}
    if new := rows.keys() - stored.keys():
        if draft.rows.count() + len(new) > MOST_SHIPS:
            raise Refusal(f"A draft holds at most {MOST_SHIPS:,} ships.")
        selection.checked(viewer, new)
    changed = [
        BattleRow(draft=draft, ship_id=ship, cells=cells, revision=draft.revision + 1)
        for ship, cells in rows.items()
        if cells != stored.get(ship)
    ]
    BattleRow.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["draft", "ship"], update_fields=["cells", "revision"]
    )
    return bool(changed)


def _posting(viewer: Viewer, draft: BattleDraft, move_calendar: bool) -> Posting:
    heading, rows = read_heading(draft), read_rows(viewer, draft)
    if heading.problems:
        raise Refusal(" ".join(heading.problems))
    if bad := {row.ship: f"{row.label}: {' '.join(row.problems.values())}" for row in rows if row.problems}:
        raise BadRows(bad)
    lines = [row.line() for row in rows]
    told = draft.amends or draft
    return Posting(
        Kind.BATTLE,
        lines,
        date=heading.date,
        title=draft.title,
        story=told.story,
        link=told.link if draft.amends else heading.link,
        reason=draft.reason,
        move_calendar=move_calendar,
        amends=draft.amends,
        repeats=draft.repeats_id,
    )
