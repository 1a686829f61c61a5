"""What the documents have in common."""

from collections.abc import Iterator, Sequence

from campaigns.wording import day
from events.sharing import telling
from events.sharing.audience import Audience
from events.sharing.markup import document as doc
from events.sharing.markup import stories
from rulebook.refusal import Refusal
from ships.accounts import Account
from ships.listing import Listing
from ships.models import Record, Ship

MOST_ROWS = 10_000


def check_size(rows: int, advice: str) -> None:
    if rows > MOST_ROWS:
        raise Refusal(f"A document holds at most {MOST_ROWS:,} rows. {advice}")


def story(audience: Audience, text: str, link: str = "", under: int = 2) -> Iterator[doc.Block]:
    if text:
        yield from stories.blocks(audience.text(text), under)
    if address := audience.link(link):
        yield doc.Paragraph(doc.Link(address, address))


def section(heading: str, blocks: Sequence[doc.Block], level: int = 2) -> list[doc.Block]:
    """Left out altogether if it is empty."""
    return [doc.Heading(level, heading), *blocks] if blocks else []


def facts(pairs: Sequence[tuple[str, object]]) -> doc.Bullets:
    """A list of labelled values, less the empty ones."""
    labelled = ((doc.Styled("strong", f"{label}:"), f" {value}") for label, value in pairs if value)
    return doc.Bullets([[doc.Paragraph(text)] for text in labelled])


def ship_name(ship: Ship) -> str:
    return f"{ship.name} ({ship.registry})" if ship.registry else ship.name


def commander(listing: Listing) -> str:
    return f"{listing.rank.short} {listing.commander}{', acting' * listing.acting}" if listing.rank else ""


def skills(account: Account) -> list[str]:
    entry = account.entry
    return [
        telling.skill(entry.crew, account.crew_change),
        telling.skill(entry.command, account.command_change),
    ]


def stories_of(audience: Audience, told: Sequence[Account], *, but: Record | None = None) -> list[doc.Block]:
    """Each story of these entries and of their records, once."""
    wanted = {account.entry.record_id for account in told} - {None, but and but.pk}
    records = Record.objects.exclude(story="", link="").in_bulk(wanted)
    blocks: list[doc.Block] = []
    for account in told:
        entry = account.entry
        if record := records.pop(entry.record_id, None):
            heading = f"{audience.text(str(record))}, {day(record.date or entry.date)}"
            blocks += section(heading, [*story(audience, record.story, record.link, 3)], 3)
        if entry.story:
            heading = f"{entry.ship.name}: {audience.text(account.clauses[0])}, {day(entry.date)}"
            blocks += section(heading, [*story(audience, entry.story, under=3)], 3)
    return section("Stories", blocks)
