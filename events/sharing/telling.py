"""The words in which a record and its entries are told outside the app."""

from campaigns.wording import day, signed
from ships.accounts import Account
from ships.models import Kind, Record


def record_title(record: Record) -> str:
    if record.kind != Kind.VOID:
        return str(record)
    return f"{'Voided' if record.voids_id == record.subject_id else 'Void undone'}: {record.title}"


def record_details(record: Record) -> str:
    details = [Kind(record.kind).label, day(record.date)] if record.date else []
    details += ["amended"] * bool(record.original_id and not record.aftermath)
    details += [f"Reason: {record.reason}"] * bool(record.reason)
    return " · ".join(details)


def headline(account: Account) -> str:
    return _with_roll(account, account.clauses)


def happening(account: Account) -> str:
    """What befell one ship, under a heading that has already given the record's title."""
    repeats = account.title and not account.entry.title
    return _with_roll(account, account.clauses[1:] if repeats else account.clauses)


def skill(value: int | None, change: int) -> str:
    return "–" if value is None else f"{value} ({signed(change)})" if change else str(value)


def _with_roll(account: Account, clauses: list[str]) -> str:
    test = account.facts.test
    roll = f", {test.roll} against {test.target.number}" if test else ""
    return " · ".join([clauses[0], *(clause + roll * (clause == account.outcome) for clause in clauses[1:])])
