"""Whole-number arithmetic as the games do it. Python's round() sends halves to the even side."""


def half_up(numerator: int, denominator: int) -> int:
    """The nearest whole number to a fraction, with halves going up."""
    return (2 * numerator + denominator) // (2 * denominator)


def round_up(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(highest, value))
