from decimal import Decimal


def duration(minutes: int | Decimal) -> str:
    """Exactly, in days, hours and minutes: `1 h 25.5 min`."""
    hours, rest = divmod(Decimal(minutes), 60)
    days, hours = divmod(hours, 24)
    parts = ((days, "d"), (hours, "h"), (rest, "min"))
    return " ".join(f"{amount.normalize():,f} {unit}" for amount, unit in parts if amount) or "0 min"
